// Reads Radiance's RGBE pictures.

/** In texels. */
export const MAX_WIDTH = 8192;
export const MAX_HEIGHT = 4096;
/** A picture that is wider than this is halved. */
const WIDEST_KEPT = 4096;
/** How long to work before the page gets a turn. */
const SLICE_MILLISECONDS = 10;

export interface Hdr {
  width: number;
  height: number;
  /** In RGB9_E5, from the top. */
  texels: Uint32Array;
}

export const isHdr = (bytes: Uint8Array): boolean => bytes[0] === 0x23 && bytes[1] === 0x3f;

export const tooLarge = (size: string): Error =>
  new Error(`at ${size} it is over the limit of ${MAX_WIDTH}×${MAX_HEIGHT} pixels; use a smaller copy`);

export function checkSize(width: number, height: number): void {
  if (width > MAX_WIDTH || height > MAX_HEIGHT) throw tooLarge(`${width}×${height}`);
}

const damaged = (): Error => new Error('it is a damaged or incomplete .hdr file');

/** Fills `row` with red, green, blue and exponent bytes. Returns where the next row starts. */
function readRow(bytes: Uint8Array, at: number, row: Uint8Array): number {
  const { length } = row;
  if (bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128 && length >= 32) {
    if (bytes[at + 2] * 256 + bytes[at + 3] !== length / 4) throw damaged();
    at += 4;
    // Each channel in turn, as runs of one byte and stretches of different ones.
    for (let channel = 0; channel < 4; channel++) {
      for (let to = channel; to < length;) {
        const count = bytes[at++];
        const step = count > 128 ? 0 : 1;
        const end = to + 4 * (step ? count : count - 128);
        if (!count || end > length + channel) throw damaged();
        for (; to < end; to += 4, at += step) row[to] = bytes[at];
        at += 1 - step;
      }
    }
  } else row.set(bytes.subarray(at, (at += length)));
  if (at > bytes.length) throw damaged();
  return at;
}

/** What one step of a mantissa is worth, by RGBE's exponent. */
const STEPS = Float32Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (exponent - 136));
/** How many steps of RGB9_E5's mantissa make 1, by its exponent. */
const PER_UNIT = Float32Array.from({ length: 32 }, (_, exponent) => 2 ** (24 - exponent));

/**
 * Packs a row of three numbers a texel. Light is clipped at 65,408, about where half floats end. three.js
 * clips there too, so a sky with a brighter sun looks as it does there.
 */
function pack(light: Float32Array, texels: Uint32Array): void {
  const bits = new Int32Array(light.buffer);
  for (let x = 0; x < texels.length; x++) {
    const at = 3 * x;
    const exponent = Math.min(Math.max((Math.max(bits[at], bits[at + 1], bits[at + 2]) >> 23) - 111, 0), 31);
    let texel = exponent;
    for (let i = 2; i >= 0; i--) texel = (texel << 9) | Math.min(light[at + i] * PER_UNIT[exponent], 511);
    texels[x] = texel;
  }
}

/** Adds a row's light to a row that is 2 to the power of `shift` times smaller each way. */
function addRow(row: Uint8Array, light: Float32Array, shift: number): void {
  for (let x = 0; x < (light.length / 3) << shift; x++) {
    const step = STEPS[row[4 * x + 3]] / (1 << (2 * shift));
    for (let i = 0; i < 3; i++) light[3 * (x >> shift) + i] += row[4 * x + i] * step;
  }
}

export async function readHdr(bytes: Uint8Array): Promise<Hdr> {
  const head = new TextDecoder('latin1').decode(bytes.subarray(0, 8192));
  const found = /\n([-+])Y +(\d+) +\+X +(\d+)[ \r]*\n/.exec(head);
  if (/^FORMAT=.*xyze/m.test(head)) throw new Error('its colours are XYZE; save it as RGBE');
  if (!found) throw damaged();
  const [fileHeight, fileWidth] = [+found[2], +found[3]];
  checkSize(fileWidth, fileHeight);
  const shift = +(fileWidth > WIDEST_KEPT);
  const [width, height] = [fileWidth >> shift, fileHeight >> shift];
  if (!width || !height) throw damaged();
  const texels = new Uint32Array(width * height);
  const row = new Uint8Array(4 * fileWidth);
  const light = new Float32Array(3 * width);
  let at = found.index + found[0].length;
  let since = performance.now();
  for (let y = 0; y < height; y++) {
    light.fill(0);
    for (let line = 0; line <= shift; line++) {
      at = readRow(bytes, at, row);
      addRow(row, light, shift);
    }
    const start = (found[1] === '-' ? y : height - 1 - y) * width;
    pack(light, texels.subarray(start, start + width));
    // A hidden page has nothing to keep smooth, and its timers are slow.
    if (performance.now() - since < SLICE_MILLISECONDS || document.hidden) continue;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  }
  return { width, height, texels };
}
