// Reads where the browser has laid out an element's text, and how it is styled, so that a canvas can paint it.
import { measureWords, type Words } from './measure-words.js';
import { intersection, type Rect, type ToLocal } from './rect.js';
import { readTextStyle, type TextStyle } from './text-style.js';
import { liftTransform, transformRect } from './transforms.js';

/** What a piece of text takes from the elements around it. */
interface Surroundings {
  alpha: number;
  /** From `overflow`. The matrix does not apply to it. */
  clip?: Rect;
  /** From elements that are rotated or scaled. Places are measured without it. */
  matrix?: DOMMatrix;
  /** An element whose background shows through the glyphs. */
  backdrop?: Element;
}

/** The text of one node. */
export interface TextRun extends Surroundings, TextStyle, Required<Words> {
  /** Painted under the fill. */
  pattern?: CanvasPattern;
}

/** Their text is not laid out as ordinary text. */
const NOT_TEXT = 'svg, math, input, select, textarea';

/**
 * The text inside an element, through slots and open shadow roots. Positions are in the viewport, unless `toLocal`
 * maps them. The element's own opacity and transform are left to the caller. Throws for vertical text.
 */
export function measureText(root: Element, toLocal: ToLocal = (rect) => rect): TextRun[] {
  const context = root.ownerDocument.createElement('canvas').getContext('2d')!;
  const runs: TextRun[] = [];

  function visit(element: Element, around: Surroundings): void {
    const style = getComputedStyle(element);
    if (style.display === 'none' || element.matches(NOT_TEXT)) return;
    if (element === root) return visitContent(element, style, around);
    const inside = { ...around, alpha: around.alpha * +style.opacity };
    const [matrix, lifted] = liftTransform(element, style, toLocal) ?? [];
    if (matrix) inside.matrix = around.matrix?.multiply(matrix) ?? matrix;
    try {
      visitContent(element, style, inside);
    } finally {
      lifted?.cancel();
    }
  }

  function visitContent(element: Element, style: CSSStyleDeclaration, inside: Surroundings): void {
    if (style.backgroundClip.includes('text')) inside.backdrop = element;
    if (style.overflowY !== 'visible' && !/^(inline|contents)$/.test(style.display))
      inside.clip = intersection(
        transformRect(toLocal(element.getBoundingClientRect()), inside.matrix),
        inside.clip,
      );
    const assigned = (element as Partial<HTMLSlotElement>).assignedNodes?.();
    for (const node of assigned?.length ? assigned : (element.shadowRoot ?? element).childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE) visit(node as Element, inside);
      if (node.nodeType !== Node.TEXT_NODE || !node.nodeValue!.trim() || style.visibility !== 'visible')
        continue;
      if (!style.writingMode.startsWith('horizontal')) throw new Error('vertical text is not supported');
      const textStyle = readTextStyle(style);
      const { words, ink } = measureWords(
        node as Text,
        style,
        Object.assign(context, textStyle.state),
        toLocal,
      );
      if (ink) runs.push({ ...inside, ...textStyle, words, ink });
    }
  }

  visit(root, { alpha: 1 });
  return runs;
}
