import { constant, type Gl } from '../../core/gl/gpu.js';
import { isPassView } from '../../core/gl/scissor.js';
import type { StateChange } from '../../core/gl/state.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Settings } from './settings.js';

export const settingsOf = (node: SceneNode): Settings =>
  (node.state as { settings?: Settings } | undefined)?.settings ?? {};

export const constants = (gl: Gl, words: string): number[] =>
  words.split(' ').map((word) => constant(gl, word));

/** `whole` is for picking, where the channels hold one number and so are all written or none. */
export function setColorMask(gl: Gl, mask = 'r g b a', whole?: boolean): void {
  const has = (channel: string): boolean => (whole ? mask !== 'none' : mask.includes(channel));
  gl.colorMask(has('r'), has('g'), has('b'), has('a'));
}

// Each change reads its values from the node, so that shapes with equal values have the same changes and can be batched.

export const FRONT_FACE: StateChange = {
  batchable: true,
  apply: ({ gl }, _state, { node }) => gl.frontFace(constant(gl, settingsOf(node).frontFace!)),
  restore: ({ gl }) => gl.frontFace(gl.CCW),
};

export const COLOR_MASK: StateChange = {
  batchable: true,
  apply({ gl }, _state, draw) {
    if (isPassView(draw)) setColorMask(gl, settingsOf(draw.node).colorMask, !!draw.variant);
  },
  restore: ({ gl }) => setColorMask(gl),
};

/** Only for a shape that tests depth. */
export const DEPTH_FUNC: StateChange = {
  batchable: true,
  apply({ gl }, _state, draw) {
    if (isPassView(draw)) gl.depthFunc(constant(gl, settingsOf(draw.node).depthFunc!));
  },
  restore: ({ gl }) => gl.depthFunc(gl.LEQUAL),
};

export const BLEND_FUNC: StateChange = {
  batchable: true,
  colorOnly: true,
  apply({ gl }, _state, { node }) {
    const { blendFunc, blendColor = [0, 0, 0, 0] } = settingsOf(node);
    const [source, destination, sourceAlpha = source, destinationAlpha = destination] = constants(
      gl,
      blendFunc!,
    );
    gl.blendFuncSeparate(source, destination, sourceAlpha, destinationAlpha);
    if (blendFunc!.includes('constant')) gl.blendColor(...blendColor);
  },
  // The next draw that blends then sets its own factors.
  restore: (gpu, state) => gpu.setState({ ...state, blend: 'none' }),
};

export const BLEND_EQUATION: StateChange = {
  batchable: true,
  colorOnly: true,
  apply({ gl }, _state, { node }) {
    const [color, alpha = color] = constants(
      gl,
      settingsOf(node).blendEquation!.replace(/(?<=^| )(?!m)/g, 'func-'),
    );
    gl.blendEquationSeparate(color, alpha);
  },
  restore: ({ gl }) => gl.blendEquation(gl.FUNC_ADD),
};
