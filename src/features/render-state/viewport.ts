import { mat4 } from 'gl-matrix';
import type { Gpu } from '../../core/gl/gpu.js';
import { isPassView, pixelEdges, scissorChange } from '../../core/gl/scissor.js';
import type { StateChange } from '../../core/gl/state.js';
import { isOwnName } from '../../core/render/authored.js';
import type { Matrix } from '../../core/scene/matrix.js';
import type { DrawArea } from '../../core/scene/node-state.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { DrawContext, ShaderChunk, UniformProvider } from '../../core/scene/shader-chunk.js';
import { settingsOf } from './fixed-function.js';

/** A draw call in a viewport. Its size is the target's, which is what `gl_FragCoord` is measured in. */
export type ViewportDraw = DrawContext & { inViewport?: DrawContext };

export const WHOLE = [0, 0, 1, 1];

function setViewport(gpu: Gpu, rectangle: readonly number[]): void {
  const [left, bottom, right, top] = pixelEdges(gpu, rectangle);
  gpu.gl.viewport(left, bottom, right - left, top - bottom);
}

export const VIEWPORT: StateChange = {
  batchable: true,
  apply: (gpu, _state, draw) => void (isPassView(draw) && setViewport(gpu, settingsOf(draw.node).viewport!)),
  restore: (gpu) => setViewport(gpu, WHOLE),
};

export const SCISSOR = scissorChange(({ node }) => settingsOf(node).scissor!);

/** Scales clip space and then moves it, after a matrix. */
export const mapClipSpace = (out: Matrix, matrix: Matrix, [across, up, x = 0, y = 0]: number[]): Matrix =>
  mat4.multiply(out, [across, 0, 0, 0, 0, up, 0, 0, 0, 0, 1, 0, x, y, 0, 1], matrix) as Matrix;

/** How a pass's projection scales x and y in order to keep squares square, at an aspect ratio. */
function fitFactors({ camera, fit }: RenderPass, aspect: number): number[] {
  if (camera?.depth) return [1 / aspect, 1];
  const [left, bottom, right, top] = (camera as { bounds?: number[] } | undefined)?.bounds ?? WHOLE;
  const excess = fit === 'stretch' ? 1 : Math.abs((right - left) / (top - bottom)) / aspect;
  return excess > 1 === (fit === 'contain') ? [1, 1 / excess] : [excess, 1];
}

/** The size of a viewport, and the view that the pass would have in a target of that size. */
export function areaOf(viewport: readonly number[], { pass, view, width, height }: DrawArea): DrawArea {
  const before = fitFactors(pass, width / height);
  width = Math.max(1, width * viewport[2]);
  height = Math.max(1, height * viewport[3]);
  const factors = fitFactors(pass, width / height).map((factor, axis) => factor / before[axis]);
  const projection = mapClipSpace([], view.projection, factors);
  const viewProjection = mapClipSpace([], view.viewProjection, factors);
  return { pass, width, height, view: { ...view, projection, viewProjection } };
}

const sized = new WeakMap<ShaderChunk, ShaderChunk>();

/** A chunk whose own uniforms take the viewport for the target, so that lines keep their width in pixels. */
export function sizedByViewport(chunk: ShaderChunk): ShaderChunk {
  if (!chunk.uniforms) return chunk;
  if (!sized.has(chunk)) {
    const uniforms: Record<string, UniformProvider> = { ...chunk.uniforms };
    for (const [name, provide] of Object.entries(uniforms))
      if (isOwnName(name))
        uniforms[name] = (draw: ViewportDraw, type) => provide(draw.inViewport ?? draw, type);
    sized.set(chunk, { ...chunk, uniforms });
  }
  return sized.get(chunk)!;
}
