import { serve, toCanvas } from '../../support/index.js';

const ascii = (text) => [...text].map((letter) => letter.charCodeAt(0));
const uint32 = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

/** A JPEG whose EXIF data says how to turn it, from 1 to 8. */
export async function turnedJpeg(picture, orientation) {
  const jpeg = await new Promise((resolve) => toCanvas(picture).toBlob(resolve, 'image/jpeg', 1));
  const entry = [1, 18, 0, 3, ...uint32(1), 0, orientation, 0, 0];
  const exif = [...ascii('Exif\0\0MM\0*'), ...uint32(8), 0, 1, ...entry, ...uint32(0)];
  return new Blob(
    [jpeg.slice(0, 2), Uint8Array.of(0xff, 0xe1, 0, exif.length + 2, ...exif), jpeg.slice(2)],
    jpeg,
  );
}

function chunk(name, bytes) {
  const body = [...ascii(name), ...bytes];
  let crc = -1;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [...uint32(bytes.length), ...body, ...uint32(~crc)];
}

/** An 8×8 PNG of a kind that a canvas cannot write. Its bytes count up; `chunks` go before them. */
export async function unusualPng({ depth, colorType, chunks = {} }) {
  const rowLength = depth * { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 }[colorType];
  const rows = Uint8Array.from({ length: 8 * (rowLength + 1) }, (_, i) => (i % (rowLength + 1) ? i * 29 : 0));
  const packed = await new Response(
    new Blob([rows]).stream().pipeThrough(new CompressionStream('deflate')),
  ).bytes();
  const all = {
    IHDR: [...uint32(8), ...uint32(8), depth, colorType, 0, 0, 0],
    ...chunks,
    IDAT: packed,
    IEND: [],
  };
  const bytes = [137, ...ascii('PNG\r\n\x1a\n'), ...Object.entries(all).flatMap((entry) => chunk(...entry))];
  return new Blob([Uint8Array.from(bytes)], { type: 'image/png' });
}

/** A gamma of 1, which a browser converts from. */
export const LINEAR = { gAMA: uint32(100000) };

/** An element of a WebM file. Every number is written in four bytes. */
function ebml(id, ...parts) {
  const body = parts.flatMap((part) => (typeof part === 'number' ? uint32(part) : part));
  return [...uint32(id).slice(Math.clz32(id) >> 3), ...uint32(body.length | (1 << 28)), ...body];
}

/** VP8 key frames of 64×64 pixels, each the "VP8 " chunk of a canvas's lossy WebP. WebKitGTK can encode none. */
const KEY_FRAMES = {
  red: '0AMAnQEqQABAAD61WqlPpyUjoiIIAOAWiWkAdgAAIG6w7ABXiFMAAP7svY//WpkY+WP//9cB/84D/5wH8tOynlWhH2AAAAAA',
  blue: 'kAMAnQEqQABAAD61WqlPpyUjoiIIAOAWiWkAABBoVXiFxgNn4AD+8ZWP//rgP/+cB//zgP5lv/VR2OOHOdlGF6BAAAA=',
  quadrants:
    'UAYAnQEqQABAAD61Sp5JpyQioTAIAOAWiUEOADAEvJ+S/kBsbvM/xV/EDkgzv0EsrI3hFl7/fdLQsoAA/fqzc/CvRv8ikqtmwfIzyyvijQxWz3NvubffnS8hwZ0A7+5UuoLvaN91NaHC6NfsvBP1+QQ/OkYkPpt5OGiUrx4BoAAAAA==',
};

/** Thirty seconds of one picture. WebKitGTK may stall a loop that is paused near its end, which no test reaches. */
function webm(picture) {
  const frame = ascii(atob(KEY_FRAMES[picture]));
  const blocks = Array.from({ length: 1200 }, (_, i) =>
    ebml(0xa3, [0x81, ...uint32(i * 25).slice(2), 0x80, ...frame]),
  );
  const duration = [...new Uint8Array(Float32Array.of(30_000).buffer)].reverse();
  const size = ebml(0xe0, ebml(0xb0, 64), ebml(0xba, 64));
  const track = ebml(0xae, ebml(0xd7, 1), ebml(0x73c5, 1), ebml(0x83, 1), ebml(0x86, ascii('V_VP8')), size);
  const head = [ebml(0x1549a966, ebml(0x2ad7b1, 1e6), ebml(0x4489, duration)), ebml(0x1654ae6b, track)];
  return Uint8Array.from([
    ...ebml(0x1a45dfa3, ebml(0x4282, ascii('webm'))),
    ...ebml(0x18538067, ...head, ebml(0x1f43b675, ebml(0xe7, 0), ...blocks)),
  ]);
}

/** Serves a short video of `red`, `blue` or `quadrants`. Takes the options of `serve`. */
export const serveVideo = (picture, options) =>
  serve('film.webm', webm(picture), { type: 'video/webm', ...options });
