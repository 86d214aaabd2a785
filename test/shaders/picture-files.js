import { toCanvas } from '../support/index.js';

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

/** A short WebM of one picture. */
export async function webm(picture, waitForFrame) {
  const canvas = toCanvas(picture);
  const stream = canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType: 'video/webm;codecs=vp8' });
  const parts = [];
  recorder.ondataavailable = ({ data }) => data.size && parts.push(data);
  recorder.start(50);
  while (parts.length < 4) {
    canvas.getContext('2d').drawImage(canvas, 0, 0);
    await waitForFrame();
  }
  await new Promise((resolve) => Object.assign(recorder, { onstop: resolve }).stop());
  stream.getTracks()[0].stop();
  return new Blob(parts, { type: 'video/webm' });
}
