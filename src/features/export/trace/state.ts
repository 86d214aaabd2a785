// The fixed-function state of a context, held as the calls that set it.
import { constantName, constants } from './constants.js';
import { isDraw, type Call } from './intercept.js';

/** By the name of a capability, such as `BLEND`, or of a method, such as `depthFunc`. */
export type State = ReadonlyMap<string, Call>;

const CAPABILITIES = [
  'DEPTH_TEST',
  'STENCIL_TEST',
  'CULL_FACE',
  'BLEND',
  'SCISSOR_TEST',
  'POLYGON_OFFSET_FILL',
  'SAMPLE_ALPHA_TO_COVERAGE',
  'RASTERIZER_DISCARD',
] as const;

/** The capability without which a method has no effect on a draw. */
const NEEDS: Record<string, string | undefined> = {
  depthFunc: 'DEPTH_TEST',
  depthMask: 'DEPTH_TEST',
  stencilFunc: 'STENCIL_TEST',
  stencilOp: 'STENCIL_TEST',
  stencilMask: 'STENCIL_TEST',
  cullFace: 'CULL_FACE',
  blendFuncSeparate: 'BLEND',
  blendEquationSeparate: 'BLEND',
  blendColor: 'BLEND',
  scissor: 'SCISSOR_TEST',
  polygonOffset: 'POLYGON_OFFSET_FILL',
};

/** The state of a new context, in the order in which a listing sets it. */
export function defaultState(width: number, height: number): Map<string, Call> {
  const gl = constants();
  const methods = Object.entries({
    viewport: [0, 0, width, height],
    clearColor: [0, 0, 0, 0],
    clearDepth: [1],
    clearStencil: [0],
    colorMask: [true, true, true, true],
    frontFace: [gl.CCW],
    depthRange: [0, 1],
    depthFunc: [gl.LESS],
    depthMask: [true],
    stencilFunc: [gl.ALWAYS, 0, 255],
    stencilOp: [gl.KEEP, gl.KEEP, gl.KEEP],
    stencilMask: [255],
    cullFace: [gl.BACK],
    blendFuncSeparate: [gl.ONE, gl.ZERO, gl.ONE, gl.ZERO],
    blendEquationSeparate: [gl.FUNC_ADD, gl.FUNC_ADD],
    blendColor: [0, 0, 0, 0],
    scissor: [0, 0, width, height],
    polygonOffset: [0, 0],
  });
  const state = new Map<string, Call>();
  for (const capability of [undefined, ...CAPABILITIES]) {
    if (capability) state.set(capability, { name: 'disable', args: [gl[capability]] });
    for (const [name, args] of methods) if (NEEDS[name] === capability) state.set(name, { name, args });
  }
  return state;
}

/** Notes a call if it sets state, and returns whether it does. */
export function setState(state: Map<string, Call>, call: Call): boolean {
  const { name, args } = call;
  if (name === 'blendFunc' || name === 'blendEquation')
    return setState(state, { name: `${name}Separate`, args: [...args, ...args] });
  const toggles = name === 'enable' || name === 'disable';
  if (!toggles && !state.has(name)) return false;
  state.set(toggles ? constantName(args[0] as number)! : name, call);
  return true;
}

export const isEnabled = (state: State, capability: string): boolean =>
  state.get(capability)?.name === 'enable';

function affects(key: string, state: State, call: Call): boolean {
  if (key === 'scissor') return isEnabled(state, 'SCISSOR_TEST') && affects('SCISSOR_TEST', state, call);
  if (isDraw(call)) return !key.startsWith('clear') && (!NEEDS[key] || isEnabled(state, NEEDS[key]));
  if (!/^(clear|blit)/.test(call.name)) return false;
  if (key === 'SCISSOR_TEST' || key === 'RASTERIZER_DISCARD') return true;
  if (call.name !== 'clear') return call.name !== 'blitFramebuffer' && key.endsWith('Mask');
  const buffer = /^(?:clear(\w+)|(\w+)Mask)$/.exec(key)?.slice(1).join('').toUpperCase();
  return !!buffer && !!((call.args[0] as number) & constants()[`${buffer as 'COLOR'}_BUFFER_BIT`]);
}

/** The part of the state that has a say in what a call does. */
export const stateFor = (state: State, call: Call): State =>
  new Map([...state].filter(([key]) => affects(key, state, call)));
