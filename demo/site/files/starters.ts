// The markup that shows a file.
import { isWholeShader, shaderScene } from '../editor/bare-shader.js';
import { MODEL, PICTURE, SHADER, TABLE, VIDEO } from './names.js';

const START_BYTES = 65_536;

const scene = (name: string, ...children: string[]): string =>
  `<gl-scene alt="${name}">\n${children.map((child) => `  ${child}\n`).join('')}</gl-scene>`;

const quoted = (value: string): string => `"${value.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

export const isShadertoyExport = (text: string): boolean => /^\s*[[{][^]*"renderpass"\s*:/.test(text);

/** The names of the first two columns that hold numbers, or else of the first two. */
function chooseColumns(text: string): string[] {
  const lines = text.split(/[\r\n]+/).slice(0, 20);
  const split = (line: string, separator: string): string[] =>
    line
      .split(new RegExp(`${separator}(?=(?:[^"]*"[^"]*")*[^"]*$)`))
      .map((cell) => cell.trim().replace(/^"|"$/g, '').replaceAll('""', '"'));
  const [header = [], ...rows] = ['\t', ';', ',']
    // A line of one cell is a title or a note.
    .map((separator) =>
      lines.map((line) => split(line, separator)).filter((row) => row.filter(Boolean).length > 1),
    )
    .sort((a, b) => b.length - a.length)[0];
  const numeric = header.filter(
    (name, at) => name && rows.some((row) => /^[-+]?[.,]?\d[\d.,e+-]*$/i.test(row[at])),
  );
  return numeric.length > 1 ? numeric : header;
}

/** Gives nothing for a file that cannot be shown by itself, such as a model's `.bin`. `id` is an unused id. */
export async function markupFor(name: string, file: Blob, id: string): Promise<string | undefined> {
  if (PICTURE.test(name) || VIDEO.test(name))
    return scene(name, `<gl-texture-quad src="${name}" scale="2" fit="contain"></gl-texture-quad>`);
  if (MODEL.test(name))
    return scene(
      name,
      '<gl-camera position="2 1 3" auto-frame orbit></gl-camera>',
      `<gl-model src="${name}"></gl-model>`,
    );
  if (TABLE.test(name)) {
    const [x = 'x', y = 'y'] = chooseColumns(await file.slice(0, START_BYTES).text());
    return scene(
      name,
      `<gl-data id="${id}" src="${name}"></gl-data>`,
      '<gl-camera auto-frame pan-zoom></gl-camera>',
      `<gl-points data="#${id}" x=${quoted(x)} y=${quoted(y)} color="royalblue"></gl-points>`,
    );
  }
  if (!SHADER.test(name) && !/\.(json|txt)$/i.test(name)) return undefined;
  const text = await file.text();
  if (isShadertoyExport(text)) return scene(name, `<gl-shader src="${name}"></gl-shader>`);
  return isWholeShader(text) ? shaderScene(text) : undefined;
}
