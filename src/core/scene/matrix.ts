import { mat4 } from 'gl-matrix';

/** Column-major doubles, so that data far from the origin keeps its precision until it is uploaded. */
export type Matrix = number[];

export const RADIANS_PER_DEGREE = Math.PI / 180;

// It starts with a fraction, so that engines store this and every copy of it as unboxed doubles.
export const IDENTITY = /* @__PURE__ */ mat4.identity(Array.from({ length: 16 }, () => 0.5)) as Matrix;

export const newMatrix = (): Matrix => IDENTITY.slice();

/** Three angles in degrees, then three scales. One array, since each more would be a cache miss for every shape. */
export type RotationAndScale = readonly number[];

/** Writes scaling, then rotation about x, y and z, and leaves the translation as it is. */
export function setRotationAndScale(out: Matrix, parts: RotationAndScale): void {
  const x = parts[0] * RADIANS_PER_DEGREE;
  const y = parts[1] * RADIANS_PER_DEGREE;
  const z = parts[2] * RADIANS_PER_DEGREE;
  const sinX = x && Math.sin(x);
  const cosX = x ? Math.cos(x) : 1;
  const sinY = y && Math.sin(y);
  const cosY = y ? Math.cos(y) : 1;
  const sinZ = Math.sin(z);
  const cosZ = Math.cos(z);
  out[0] = cosY * cosZ * parts[3];
  out[1] = cosY * sinZ * parts[3];
  out[2] = -sinY * parts[3];
  out[4] = (sinX * sinY * cosZ - cosX * sinZ) * parts[4];
  out[5] = (sinX * sinY * sinZ + cosX * cosZ) * parts[4];
  out[6] = sinX * cosY * parts[4];
  out[8] = (cosX * sinY * cosZ + sinX * sinZ) * parts[5];
  out[9] = (cosX * sinY * sinZ - sinX * cosZ) * parts[5];
  out[10] = cosX * cosY * parts[5];
}

export const hasPerspective = (matrix: Matrix | null): boolean =>
  !!matrix && !!(matrix[3] || matrix[7] || matrix[11] || matrix[15] !== 1);
