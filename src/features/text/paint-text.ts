import type { TextRun } from './measure-text.js';

/** In pixels of the canvas. Text that is this far outside leaves only its shadow. */
const AWAY = 30_000;

/** Paints text that `measureText` has read, under the context's transform. */
export function paintText(context: CanvasRenderingContext2D, runs: readonly TextRun[]): void {
  const matrix = context.getTransform();
  const scale = Math.hypot(matrix.a, matrix.b);
  for (const { state, fontStyles, words, shadows, strokeFirst, alpha, clip, pattern } of runs) {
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
    for (const [shadowColor, x, y, blur] of shadows.toReversed()) {
      context.save();
      context.setTransform(new DOMMatrix().translate(-AWAY).multiply(matrix));
      Object.assign(context, {
        fillStyle: '#000',
        shadowColor,
        shadowOffsetX: AWAY + x * scale,
        shadowOffsetY: y * scale,
        shadowBlur: blur * scale,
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
