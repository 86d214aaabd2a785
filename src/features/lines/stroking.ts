import { PAINT_ONCE } from '../../core/gl/stencil.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { Shape } from '../../core/scene/shape.js';
import { parseNumbers } from '../../core/values/numbers.js';
import { numberIn } from '../../core/values/scalars.js';
import { fillAttributes } from '../glsl/fill-attributes.js';
import { joinShaderTexts } from '../glsl/text.js';
import { MAX_DASHES } from './stroke.js';

export const parseWidth = numberIn(0, 1000);

export const parseDash = (value: unknown): number[] =>
  value === 'none' ? [] : parseNumbers(value, 0, MAX_DASHES / 2).map(numberIn(0, Infinity));

/** Readies a shape to be drawn by the stroke shader. `isDimmed` tells whether a selection fades parts of it. */
export function makeStroke(shape: Shape, isDimmed?: () => boolean): void {
  shape.transparency = 'edges';
  shape.inheritsVertexShader = false;
  shape.usesStencil = true;
  shape.hasFaces = false;
  shape.onBeforeCompile = (draft, node) => {
    const { blend } = shape.state;
    const geometry = shape.geometry!;
    const seenThrough = node.alpha < 1 || geometry.translucent || draft.fragment || isDimmed?.();
    // Translucent overlaps would darken.
    const paintsOnce =
      !!node.state?.blends ||
      (blend !== 'none' && (!!seenThrough || blend === 'add' || blend === 'multiply'));
    // The solid middle, and then the fringe.
    geometry.instances = paintsOnce ? 2 : undefined;
    if (paintsOnce) draft.stateChanges = [...draft.stateChanges, PAINT_ONCE];
    draft.vertex &&= asLocator(draft.vertex);
  };
}

const INPUTS = {
  position: 'vec4(gle_high, 1)',
  color: 'gle_ink',
  uv: 'vec4(gle_along.x, gle_corner.y, 0, 1)',
};

/**
 * A wide line must know where a vertex's neighbours land. So the author's attributes become plain variables,
 * and the stroke shader runs the author's `main` for each point that it needs.
 */
function asLocator(text: ShaderCode): ShaderCode {
  const filled = fillAttributes(text, INPUTS, (name) => {
    throw new Error(`a line has no data for the attribute ${name}`);
  });
  return joinShaderTexts(filled, 'vec4 gle_locate() { main(); return gle_outer * gl_Position; }');
}
