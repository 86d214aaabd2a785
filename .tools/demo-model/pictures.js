// The model's two textures, as PNG files.
import { crc32, deflateSync } from 'node:zlib';

const { sin, cos, PI } = Math;

/** `texel` gets u and v, and gives one grey or three colour channels from 0 to 1. */
function png(side, texel) {
  const chunk = (name, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const lines = [];
  for (let y = 0; y < side; y++) {
    lines.push(0);
    for (let x = 0; x < side; x++)
      lines.push(...texel(x / side, y / side).map((part) => Math.round(255 * part)));
  }
  const header = Buffer.of(0, 0, 0, 0, 0, 0, 0, 0, 8, texel(0, 0).length > 1 ? 2 : 0, 0, 0, 0);
  header.writeUInt32BE(side);
  header.writeUInt32BE(side, 4);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.from(lines), { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Growth rings, cut at a slant. Few greys keep the file small. */
export const woodGrain = () =>
  png(256, (u, v) => {
    const ring =
      26 * Math.hypot(u - 0.42 + 0.02 * sin(7 * v), 0.16 * (v + 0.35)) + 0.25 * sin(19 * u + 3 * v);
    const late = (ring - Math.floor(ring)) ** 2 * (1 - (ring - Math.floor(ring)) ** 12);
    const pores = sin(410 * u + 5 * sin(9 * v + 60 * u)) * sin(157 * u + 4 * v);
    return [Math.round(32 * (0.9 - 0.3 * late + 0.05 * pores + 0.04 * sin(ring * 0.9))) / 32];
  });

/** A normal map of one repeat of a plain weave. */
export const weave = () =>
  png(16, (u, v) => {
    const [x, y] = [0.45 * cos(2 * PI * u) * sin(2 * PI * v), 0.45 * sin(2 * PI * u) * cos(2 * PI * v)];
    return [x, y, Math.sqrt(1 - x * x - y * y)].map((part) => (part + 1) / 2);
  });
