// Writes values as JavaScript that is safe inside a <script>, whatever they hold.

/** HTML would end the script at the first of these, and might miss its end after the second. */
const inScript = (text: string): string => text.replace(/<(?=\/script|!--)/gi, '$&\\');

export const comment = (text: string): string => `// ${inScript(text.replace(/[\0\n\r\u2028\u2029]/g, ' '))}`;

export const templateLiteral = (text: string): string =>
  `\`${inScript(text.replace(/[\\`]|\$\{/g, '\\$&'))}\``;

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The shortest text that gives the same 32-bit float. */
export function float(value: number): string {
  if (!Number.isFinite(value) || (Number.isInteger(value) && Math.abs(value) < 2 ** 32)) return `${value}`;
  for (let digits = 6; ; digits++) {
    const short = +value.toPrecision(digits);
    if (Math.fround(short) === Math.fround(value)) return `${short}`;
  }
}

/** Drops the noise of arithmetic from a double, and keeps well over what a 32-bit float holds. */
export const rounded = (value: number): number => (Math.abs(value) < 1e-15 ? 0 : +value.toPrecision(10));

export const indent = (lines: readonly string[]): string[] =>
  lines.map((line) => line.replace(/^(?=.)/gm, '  '));

/** An array literal, with `perRow` items on each line if they do not all fit on one. */
export function arrayLiteral(items: readonly (string | number)[], perRow: number): string {
  if (items.length <= perRow) return `[${items.join(', ')}]`;
  let rows = '';
  for (let at = 0; at < items.length; at += perRow) rows += `  ${items.slice(at, at + perRow).join(', ')},\n`;
  return `[\n${rows}]`;
}

/** Joins words, or names in any style, as one name in camel case. */
export function camelCase(...parts: string[]): string {
  const words = parts.flatMap((part) => part.match(/[a-z\d]+/gi) ?? []);
  const name = words.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
  return name.replace(/^./, (first) => first.toLowerCase());
}

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 0x2000)
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + 0x2000)));
  return btoa(pieces.join(''));
}
