// gl-matrix has these, but whatever is used of it lands in files that every page downloads.

export function normalize(quaternion: number[]): number[] {
  const length = Math.hypot(...quaternion) || 1;
  for (let i = 0; i < 4; i++) quaternion[i] /= length;
  return quaternion;
}

/** Turns `from` a share of the shorter way towards `to`, in place. */
export function slerp(from: number[], to: ArrayLike<number>, share: number): void {
  const cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
  const angle = Math.max(1e-4, Math.acos(Math.min(1, Math.abs(cosine))));
  const [kept, taken] = [Math.sin((1 - share) * angle), Math.sin(share * angle) * (cosine < 0 ? -1 : 1)];
  for (let i = 0; i < 4; i++) from[i] = from[i] * kept + to[i] * taken;
  normalize(from);
}

/** The rotation that takes the axes to three unit vectors. */
export function fromAxes([[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: number[][]): number[] {
  // Each row is the answer times one of its parts. The largest is the most exact.
  const rows = [
    [1 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
    [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
    [xz + zx, yz + zy, 1 - xx - yy + zz, xy - yx],
    [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
  ];
  return normalize(rows.find((row, i) => row[i] > 0.99) ?? rows[3]);
}
