// Puts the sections of a listing in order, inside the least HTML that a page needs.
import type { GlScene } from '../../../core/dom/gl-scene.js';
import { HELPERS, type Helper } from './helpers.js';
import type { Block, Listing } from './listing.js';
import { comment, escapeHtml, indent } from './text.js';

export interface Frame {
  attributes: string[];
  extensions: string[];
  /** The clock's time in the first frame, if there is a loop. */
  startTime: number;
  /** Lines that run once just before the loop, and lines that end each frame. */
  before: string[];
  after: string[];
}

const NOBODY = new Set<Element>();
const block = (...lines: string[]): Block => ({ lines, users: NOBODY });

function canvasTag(scene: GlScene): string {
  const { width, height } = scene.output;
  const { imageRendering } = getComputedStyle(scene);
  const [across, down] = scene.viewport.size[0]
    ? scene.viewport.size
    : [width, height].map((side) => side / scene.graph.pixelRatio);
  const styles = [
    (across !== width || down !== height) && `width: ${+across.toFixed(2)}px; height: ${+down.toFixed(2)}px`,
    imageRendering !== 'auto' && `image-rendering: ${imageRendering}`,
  ].filter(Boolean);
  const style = styles.length ? ` style="${styles.join('; ')}"` : '';
  const label = scene.alt && ` role="img" aria-label="${escapeHtml(scene.alt)}"`;
  return `<canvas width="${width}" height="${height}"${style}${label}></canvas>`;
}

function loopBlocks({ loop, variables }: Listing, { startTime, before, after }: Frame): Block[] {
  if (!loop.length) return [];
  const [hasTime, hasDelta, hasFrame] = (['time', 'delta', 'frame'] as const).map((name) =>
    variables.has(name),
  );
  const counters = [hasFrame && 'let frame = 0;', hasDelta && 'let previousTime;'];
  const clock = [
    `const time = ${startTime ? `${startTime} + ` : ''}milliseconds / 1000;`,
    ...(hasDelta ? ['const delta = time - previousTime || 1 / 60;', 'previousTime = time;'] : []),
  ];
  const end = [
    ...after,
    ...(variables.has('drag') ? ['drag[3] = -Math.abs(drag[3]);'] : []),
    ...(hasFrame ? ['frame++;'] : []),
    'requestAnimationFrame(draw);',
  ];
  const isTimed = hasTime || hasDelta;
  const opening = [
    ...counters.filter((line) => line !== false),
    comment('The browser calls this before it paints each frame.'),
    `function draw(${isTimed ? 'milliseconds' : ''}) {`,
    ...indent(isTimed ? clock : []),
  ];
  return [
    ...(before.length ? [block(...before)] : []),
    block(...opening),
    ...loop.map(({ lines, users }) => ({ lines: indent(lines), users })),
    block(...indent(end), '}', 'requestAnimationFrame(draw);'),
  ];
}

/** The whole page. Its last blocks are the pictures, without their bytes. */
export function pageBlocks(scene: GlScene, listing: Listing, frame: Frame): Block[] {
  const { helpers, notes, data, pictures } = listing;
  const options = frame.attributes.length ? `, { ${frame.attributes.join(', ')} }` : '';
  const isUsed = (name: Helper): boolean =>
    helpers.has(name) && !(name === 'createProgram' && helpers.has('createFeedbackProgram'));
  const script = [
    block(
      '<script type="module">',
      ...[...notes].map(comment),
      ...(notes.size ? [''] : []),
      "const canvas = document.querySelector('canvas');",
      `const gl = canvas.getContext('webgl2'${options});`,
      ...frame.extensions.map((name) => `gl.getExtension('${name}');`),
    ),
    ...(Object.keys(HELPERS) as Helper[]).filter(isUsed).map((name) => block(HELPERS[name])),
    ...listing.setup,
    ...loopBlocks(listing, frame),
    block('</script>'),
  ];
  return [
    block(
      '<!doctype html>',
      '<meta charset="utf-8">',
      `<title>${escapeHtml(scene.alt || 'WebGL')}</title>`,
      canvasTag(scene),
    ),
    ...script,
    ...(data.length
      ? [
          block('<script>', comment('The long arrays. A module runs last, so the one above has them.')),
          ...data,
          block('</script>'),
        ]
      : []),
    ...pictures.map(({ id, users }) => ({ lines: [`<img id="${id}" hidden alt="" src="data:…">`], users })),
  ];
}

/** Blank lines set blocks apart. */
export const joinBlocks = (blocks: readonly Block[]): string =>
  blocks
    .map(({ lines }, index) => `${index && lines[0] !== '</script>' ? '\n' : ''}${lines.join('\n')}\n`)
    .join('');
