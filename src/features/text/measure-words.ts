import { union, type Rect, type ToLocal } from './rect.js';

export interface Words {
  /** Each with the left end of its baseline. */
  words: [text: string, x: number, y: number, maxWidth?: number][];
  /** Holds the glyphs, which may reach out of their line. Missing if there are none. */
  ink?: Rect;
}

/** Some of a node's text that is on one line. */
type Piece = [start: number, end: number, rect: Rect];

/** In CSS pixels. WebKit rounds the rectangles of a range outwards. */
const WIDTH_SLACK = 2;

function transformText(data: string, start: number, end: number, transform: string): string {
  const text = data.slice(start, end);
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  const capitalizes = transform === 'capitalize' && !/[\p{L}'’]/u.test(data[start - 1] ?? '');
  return capitalizes ? text.replace(/\p{L}/u, (first) => first.toUpperCase()) : text;
}

/** The ascent and descent of the context's font, as a browser that rounds them to `ratio` of a CSS pixel has them. */
function extentOf(context: CanvasRenderingContext2D, ratio: number): number[] {
  context.save();
  context.font = context.font.replace(/[\d.]+(?=px)/, (size) => `${+size * ratio}`);
  const { fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText('');
  context.restore();
  return [fontBoundingBoxAscent / ratio, fontBoundingBoxDescent / ratio];
}

const lineRatios = new Map<number, number>();

/** Some browsers round a font's ascent and descent to pixels of the screen, and others to those of CSS. */
function lineRatio(): number {
  if (!lineRatios.has(devicePixelRatio)) {
    const sample = document.documentElement.appendChild(document.createElement('span'));
    sample.textContent = 'x';
    const hasFraction = [11, 13, 14, 17, 19, 22].some((size) => {
      sample.style.cssText = `all:initial;font:${size}px serif`;
      return +sample.getBoundingClientRect().height.toFixed(2) % 1;
    });
    sample.remove();
    lineRatios.set(devicePixelRatio, hasFraction ? devicePixelRatio : 1);
  }
  return lineRatios.get(devicePixelRatio)!;
}

/** Finds where the browser has put each word of a node. The context must have the node's font. */
export function measureWords(
  node: Text,
  style: CSSStyleDeclaration,
  context: CanvasRenderingContext2D,
  toLocal: ToLocal,
): Words {
  const { data } = node;
  const range = new Range();
  const result: Words = { words: [] };
  const extents = [lineRatio(), 1].map((ratio) => extentOf(context, ratio));
  const space = context.measureText(' ').width;
  let pen = { x: NaN, end: 0 };

  function rectsOf(start: number, end: number): Rect[] {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width).map(toLocal);
  }

  function lettersOf(start: number, end: number): Piece[] {
    return [...new Intl.Segmenter().segment(data.slice(start, end))].flatMap(
      ({ segment, index }): Piece[] => {
        const [from, to] = [start + index, start + index + segment.length];
        // After a hyphen, a letter also has a rectangle on the line before.
        const rect = rectsOf(from, to).at(-1);
        return rect ? [[from, to, rect]] : [];
      },
    );
  }

  /** A word has several pieces if it is broken over lines. */
  function piecesOf(start: number, end: number): Piece[] {
    const rects = rectsOf(start, end);
    if (rects.length < 2) return rects.map((rect) => [start, end, rect]);
    const pieces: Piece[] = [];
    for (const letter of lettersOf(start, end)) {
      const last = pieces.at(-1);
      if (last?.[2].top === letter[2].top) last.splice(1, 2, letter[1], union(last[2], letter[2]));
      else pieces.push(letter);
    }
    return pieces;
  }

  /** A piece is split into letters if a canvas would space them otherwise. */
  function add([start, end, rect]: Piece, hyphen = '', isLetter = false): void {
    const text = transformText(data, start, end, style.textTransform) + hyphen;
    const metrics = context.measureText(text);
    const { left, top, right, bottom } = rect;
    const fits = !!hyphen || Math.abs(metrics.width - (right - left)) < WIDTH_SLACK;
    if (!fits && !isLetter) return lettersOf(start, end).forEach((letter) => add(letter, '', true));
    const [ascent, descent] =
      extents.find(([up, down]) => Math.abs(bottom - top - up - down) < 0.1) ?? extents[1];
    // Where a rectangle has been rounded, the end of the piece before tells the fraction. After a space that has
    // been stretched, the middle of the rectangle is the best guess.
    const next = pen.x + (start > pen.end ? space : 0);
    const centered = fits && !hyphen && next < left && !(left % 1 || right % 1);
    const x = Math.floor(next) === left ? next : centered ? (left + right - metrics.width) / 2 : left;
    const y = (top + bottom + ascent - descent) / 2;
    pen = { x: x + metrics.width, end };
    result.words.push([text, x, y, fits ? undefined : right - left]);
    result.ink = union(union(rect, result.ink), {
      left: x - metrics.actualBoundingBoxLeft,
      top: y - metrics.actualBoundingBoxAscent,
      right: x + metrics.actualBoundingBoxRight,
      bottom: y + metrics.actualBoundingBoxDescent,
    });
  }

  for (const { 0: word, index } of data.matchAll(/\S+/g)) {
    piecesOf(index, index + word.length).forEach((piece, at, pieces) => {
      const around = data.slice(piece[1] - 1, piece[1] + 1);
      const hyphenated = around.includes('\xad') || (style.hyphens === 'auto' && /\p{LC}{2}/u.test(around));
      add(piece, pieces[at + 1] && hyphenated ? '-' : '');
    });
  }
  return result;
}
