import type { TextRun } from './measure-text.js';

/** In pixels of the canvas. Text that is this far outside leaves only its shadow. */
const AWAY = 30_000;

/** Paints text that `measureText` has read, under the context's transform. */
export function paintText(context: CanvasRenderingContext2D, runs: readonly TextRun[]): void {
  for (const { state, fontStyles, words, shadows, strokeFirst, alpha, clip, matrix, pattern } of runs) {
    const draw = (method: 'fillText' | 'strokeText'): void => {
      for (const [text, x, y, maxWidth] of words) context[method](text, x, y, maxWidth ?? AWAY);
    };
    context.save();
    Object.assign(context.canvas.style ?? {}, fontStyles);
    Object.assign(context, state);
    context.globalAlpha *= alpha;
    if (clip) {
      context.beginPath();
      context.rect(
        clip.left,
        clip.top,
        Math.max(0, clip.right - clip.left),
        Math.max(0, clip.bottom - clip.top),
      );
      context.clip();
    }
    const transform = context.getTransform().multiply(matrix);
    const { a, b, c, d } = transform;
    context.setTransform(transform);
    for (const [shadowColor, x, y, blur] of shadows.toReversed()) {
      context.save();
      context.setTransform(new DOMMatrix().translate(-AWAY).multiply(transform));
      Object.assign(context, {
        fillStyle: '#000',
        shadowColor,
        shadowOffsetX: AWAY + a * x + c * y,
        shadowOffsetY: b * x + d * y,
        shadowBlur: blur * Math.hypot(a, b),
      });
      draw('fillText');
      context.restore();
    }
    if (pattern) {
      context.fillStyle = pattern;
      draw('fillText');
      context.fillStyle = state.fillStyle!;
    }
    draw(strokeFirst ? 'strokeText' : 'fillText');
    draw(strokeFirst ? 'fillText' : 'strokeText');
    context.restore();
  }
}
