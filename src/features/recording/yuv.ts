// Left to themselves, some browsers convert to YUV by BT.601 and label the video as BT.709, which darkens greens.

/** What players assume of a video that has no label. */
export const BT709 = { primaries: 'bt709', transfer: 'bt709', matrix: 'bt709', fullRange: false } as const;

/** Gives a plane of luma, then two of chroma at half the width and height. Both sides must be even. */
export function toI420({ data, width, height }: ImageData): Uint8Array {
  const pixels = width * height;
  const planes = new Uint8Array(1.5 * pixels);
  // The halves make the truncation to a byte round.
  for (let i = 0; i < pixels; i++)
    planes[i] = 16.5 + 0.18259 * data[4 * i] + 0.61423 * data[4 * i + 1] + 0.06201 * data[4 * i + 2];
  const row = 4 * width;
  const mean = (at: number): number => (data[at] + data[at + 4] + data[at + row] + data[at + row + 4]) / 4;
  for (let y = 0, u = pixels, v = 1.25 * pixels; y < height; y += 2)
    for (let at = y * row; at < (y + 1) * row; at += 8) {
      const red = mean(at);
      const green = mean(at + 1);
      const blue = mean(at + 2);
      planes[u++] = 128.5 - 0.10064 * red - 0.33857 * green + 0.43922 * blue;
      planes[v++] = 128.5 + 0.43922 * red - 0.39894 * green - 0.04027 * blue;
    }
  return planes;
}
