import type { Gl } from '../../core/gl/gpu.js';
import type { StateChange } from '../../core/gl/state.js';
import type { PassMaterialHook } from '../../core/scene/shape.js';
import { RenderPass } from '../../core/scene/render-pass.js';

/** A pass that may have several colour attachments, and a depth texture. */
export class OutputPass extends RenderPass {
  outputs = 1;
  /** Whether any texture shows its depth. */
  depthIsRead = false;
}

/** It also finds `out` parameters, which the program then has no location for. */
const OUTPUT = /\bout\s+(?:\w+p\s+)?\w+\s*(?:\[\w*\]\s*)?(\w+)/g;

const written = new WeakMap<WebGLProgram, Set<number>>();

/** The locations of the outputs of the program in use. The driver is asked, since a location may be a macro. */
function outputLocations(gl: Gl, fragment = ''): Set<number> {
  const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
  if (!program) return new Set();
  if (!written.has(program)) {
    const locations = new Set<number>();
    for (const name of ['gle_FragData', ...Array.from(fragment.matchAll(OUTPUT), (match) => match[1])]) {
      const find = (suffix: string): number => gl.getFragDataLocation(program, name + suffix);
      for (let index = 0, at = find(''); at >= 0; at = find(`[${++index}]`)) locations.add(at);
    }
    written.set(program, locations.size ? locations : locations.add(0));
  }
  return written.get(program)!;
}

/** WebGL refuses to draw unless the attachments that a shader has no output for are turned off. */
function drawToWritten({ outputs }: OutputPass): StateChange {
  const drawTo = (gl: Gl, isOn: (location: number) => boolean): void =>
    gl.drawBuffers(
      Array.from({ length: outputs }, (_, at) => (isOn(at) ? gl.COLOR_ATTACHMENT0 + at : gl.NONE)),
    );
  let narrowed = false;
  return {
    colorOnly: true,
    batchable: true,
    apply({ gl }, _state, { node }) {
      const locations = outputLocations(gl, node.lastGoodProgram?.fragment?.code);
      narrowed = [...locations].filter((at) => at < outputs).length < outputs;
      if (narrowed) drawTo(gl, (at) => locations.has(at));
    },
    restore: ({ gl }) => void (narrowed && drawTo(gl, () => true)),
  };
}

/** Lets shapes whose shaders have fewer outputs than the pass draw in it. */
export function outputsHook(pass: OutputPass): PassMaterialHook {
  const change = drawToWritten(pass);
  return (draft) => void (draft.stateChanges = [...draft.stateChanges, change]);
}
