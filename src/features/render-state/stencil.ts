// A translucent line uses the stencil buffer to paint each pixel once. In a pass that has both such a line and an
// author's stencil state, the author gets the seven low bits and lines borrow the top one.
import { constant, type Gl, type Gpu } from '../../core/gl/gpu.js';
import { isPassView } from '../../core/gl/scissor.js';
import type { RenderState, StateChange } from '../../core/gl/state.js';
import { endStencil } from '../../core/gl/stencil.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { DrawContext } from '../../core/scene/shader-chunk.js';
import { constants, setColorMask, settingsOf } from './fixed-function.js';
import type { Settings } from './settings.js';

const TOP_BIT = 128;

/** By a pass's list of shapes, which is new whenever the answer may have changed. */
const shared = new WeakMap<readonly SceneNode[], boolean>();

export const usesStencil = ({ stencilFunc, stencilOp }: Settings): boolean => !!(stencilFunc ?? stencilOp);

function isShared({ shapes }: RenderPass): boolean {
  if (!shared.has(shapes)) {
    const paintsOnce = ({ shape }: SceneNode): unknown => shape!.usesStencil && shape!.geometry?.instances;
    shared.set(shapes, shapes.some((node) => usesStencil(settingsOf(node))) && shapes.some(paintsOnce));
  }
  return shared.get(shapes)!;
}

/** `bits` are the author's. `mark` is added to the reference value, where only `REPLACE` sees it. */
function setStencil(gl: Gl, settings: Settings, bits: number, mark = 0): void {
  const { stencilFunc = 'always', stencilOp = 'keep keep keep', stencilMask = 255 } = settings;
  const [func, reference = 0, mask = 255] = stencilFunc.split(' ');
  const [fail, depthFail, pass] = constants(gl, stencilOp);
  gl.stencilFunc(constant(gl, func), (+reference & bits) | mark, +mask & bits);
  gl.stencilOp(fail, depthFail, pass);
  gl.stencilMask((stencilMask & bits) | mark);
}

export const STENCIL: StateChange = {
  batchable: true,
  usesStencil: true,
  apply(gpu, _state, draw) {
    if (gpu.toggle(gpu.gl.STENCIL_TEST, isPassView(draw)))
      setStencil(gpu.gl, settingsOf(draw.node), isShared(draw.pass) ? TOP_BIT - 1 : 255);
  },
  restore: endStencil,
};

/** Sets the top bit wherever a line passes its tests, and has the draw call that follows clear it as it paints. */
export function paintOnceBesideAuthor(
  gpu: Gpu,
  { depthWrite }: RenderState,
  { node, pass }: DrawContext,
): boolean {
  if (!isShared(pass)) return false;
  const { gl } = gpu;
  const settings = settingsOf(node);
  const geometry = node.shape!.geometry!;
  setColorMask(gl, 'none');
  gl.depthMask(false);
  setStencil(gl, { ...settings, stencilOp: 'keep keep replace', stencilMask: 0 }, TOP_BIT - 1, TOP_BIT);
  gpu.draw(geometry);
  if (settings.stencilOp) {
    setStencil(gl, settings, TOP_BIT - 1);
    // The first instance is the line without its soft fringe.
    gpu.draw({ ...geometry, instances: 1 });
  }
  setColorMask(gl, settings.colorMask);
  gl.depthMask(depthWrite);
  setStencil(gl, { stencilFunc: `equal ${TOP_BIT}`, stencilOp: 'keep keep zero' }, TOP_BIT);
  return true;
}
