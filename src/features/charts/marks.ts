import { hasRepeats, ticksOf, type Measure, type Tick } from './ticks.js';

export const LINE_HEIGHT = 1.25;

/** A piece of text and its box, in CSS pixels from the top left of the picture. */
export interface Mark {
  text: string;
  /** The name by which CSS can style it. */
  part: 'tick' | 'label';
  x: number;
  y: number;
  width: number;
  height: number;
}

let context: CanvasRenderingContext2D | undefined;

/** Measures text without a layout of the page. */
export class Font {
  readonly em: number;
  readonly line: number;
  readonly #css: string;

  constructor(element: Element) {
    const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(element);
    this.em = parseFloat(fontSize) || 12;
    this.line = this.em * LINE_HEIGHT;
    this.#css = `${fontStyle} ${fontWeight} ${this.em}px ${fontFamily}`;
  }

  /** A mark whose top left is at 0, 0. */
  mark(text: string, part: Mark['part'] = 'tick'): Mark {
    const lines = text.split('\n');
    (context ??= document.createElement('canvas').getContext('2d')!).font = this.#css;
    const width = Math.max(...lines.map((line) => context!.measureText(line).width));
    return { text, part, x: 0, y: 0, width, height: lines.length * this.line };
  }
}

/** Moves a mark so that a point of its box, given in shares of its size, is at a place. */
export const anchor = (mark: Mark, [x, y]: readonly number[], across: number, down: number): Mark =>
  Object.assign(mark, { x: x - across * mark.width, y: y - down * mark.height });

/** `gap` is the least room between two that are side by side. */
export const collide = (a: Mark, b: Mark, gap: number): boolean =>
  a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height && b.y < a.y + a.height;

/** `at` is where the tick meets its axis. */
export type PlacedTick = Tick & Mark & { at: number[] };

/** As many ticks as have room, up to about `count`, with no two labels alike. `place` puts a label at its tick. */
export function fitTicks(
  measure: Measure,
  count: number,
  font: Font,
  place: (tick: PlacedTick) => unknown,
): PlacedTick[] {
  let lone: PlacedTick[] = [];
  for (; count > 0.4; count *= 0.8) {
    const ticks = ticksOf(measure, count).map((tick) => ({ ...tick, ...font.mark(tick.text), at: [] }));
    if (!ticks.length) continue;
    ticks.forEach(place);
    const crowded = ticks.some((tick, index) => index && collide(tick, ticks[index - 1], font.em * 0.8));
    if (!crowded && !hasRepeats(ticks.map(({ text }) => text))) return ticks;
    lone = [ticks[ticks.length >> 1]];
  }
  return lone;
}

/** Moves marks into a picture of some size, and leaves out any that then lies on an earlier one. */
export function settle(marks: Mark[], [width, height]: readonly number[], taken: Mark[] = []): Mark[] {
  return marks.filter((mark) => {
    mark.x = Math.max(0, Math.min(mark.x, width - mark.width));
    mark.y = Math.max(0, Math.min(mark.y, height - mark.height));
    return !taken.some((other) => collide(mark, other, 2)) && taken.push(mark);
  });
}

/** Shows marks as the children of an element, which it reuses. */
export function showMarks(parent: Element, marks: Mark[]): void {
  const { children } = parent;
  while (children.length > marks.length) parent.lastChild!.remove();
  marks.forEach(({ text, part, x, y }, index) => {
    const span = (children[index] ??
      parent.appendChild(parent.ownerDocument.createElement('span'))) as HTMLElement;
    if (span.textContent !== text) span.textContent = text;
    if (span.part.value !== part) span.part.value = part;
    span.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  });
}
