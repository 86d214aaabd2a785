// Panoramas for tests, and what arithmetic says of them.
import { serve } from '../../support/index.js';

/** The direction of a place in a panorama, from its top left. The middle is towards x. */
export function directionAt(u, v) {
  const [round, down] = [(u - 0.5) * 2 * Math.PI, v * Math.PI];
  return [Math.cos(round) * Math.sin(down), Math.cos(down), Math.sin(round) * Math.sin(down)];
}

function toRgbe(light) {
  const exponent = Math.floor(Math.log2(Math.max(...light))) + 1;
  return exponent > -128
    ? [...light.map((part) => Math.floor(part * 2 ** (8 - exponent))), exponent + 128]
    : [0, 0, 0, 0];
}

/** One channel of a row: a run wherever bytes repeat, and otherwise a stretch of one. */
function encodeRuns(bytes) {
  const out = [];
  for (let at = 0, count; at < bytes.length; at += count) {
    for (count = 1; count < 127 && bytes[at + count] === bytes[at];) count++;
    out.push(count > 1 ? 128 + count : 1, bytes[at]);
  }
  return out;
}

/** A Radiance file of the light from each direction. */
export function hdrFile(lightFrom, { width = 64, height = width / 2, runs = true, head } = {}) {
  const rows = Array.from({ length: height }, (_, y) => {
    const texels = Array.from({ length: width }, (_, x) =>
      toRgbe(lightFrom(directionAt((x + 0.5) / width, (y + 0.5) / height))),
    );
    if (!runs) return Uint8Array.from(texels.flat());
    const channels = [0, 1, 2, 3].flatMap((i) => encodeRuns(texels.map((texel) => texel[i])));
    return Uint8Array.from([2, 2, width >> 8, width & 255, ...channels]);
  });
  return new Blob([head ?? `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`, ...rows]);
}

export const serveSky = (...file) => serve('sky.hdr', hdrFile(...file));

/** Red towards x, green up and blue towards z. Its mean round a normal is known: the slope is two thirds as steep. */
export const slopes = (direction, steepness = 1) => direction.map((part) => 0.5 + 0.4 * steepness * part);
