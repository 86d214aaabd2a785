import type { Gl } from '../../../core/gl/gpu.js';
import type { Internals } from '../internals.js';
import { intercept, invoke, type Interceptor } from './intercept.js';
import { defaultState } from './state.js';

/** A context that no scene draws with, so that a recording disturbs nothing and sees every object being made. */
export class SpareContext {
  readonly gl: Gl;
  /** Deletes what has been made since the last reset. */
  #deletions: (() => void)[] = [];
  readonly #links = new Map<string, boolean>();

  constructor(readonly internals: Internals) {
    const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
    const gl = canvas.getContext('webgl2', { antialias: false, stencil: true });
    if (!gl) throw new Error('this browser gives no further WebGL2 context');
    this.gl = gl;
  }

  /** Does some work with the context. The objects that it makes last until `reset`. */
  use<T>(work: (gl: Gl) => T, interceptor: Interceptor = (_, proceed) => proceed()): T {
    const { gl } = this;
    const stop = intercept(gl, (call, proceed) => {
      const result = interceptor(call, proceed);
      if (call.name.startsWith('create'))
        this.#deletions.push(() =>
          invoke(gl, { name: call.name.replace('create', 'delete'), args: [result] }),
        );
      return result;
    });
    try {
      return work(gl);
    } finally {
      stop();
    }
  }

  /** Deletes every object, which unbinds it too, and restores the state of a new context. */
  reset(): void {
    const { gl } = this;
    gl.useProgram(null);
    for (const remove of this.#deletions.splice(0)) remove();
    for (const call of defaultState(1, 1).values()) invoke(gl, call);
    gl.activeTexture(gl.TEXTURE0);
  }

  /** Returns undefined if the program does not link. `feedback` are the varyings to capture into one buffer. */
  link(vertex: string, fragment: string, feedback: string[] = []): WebGLProgram | undefined {
    const { gl } = this;
    const program = gl.createProgram();
    [vertex, fragment].forEach((source, stage) => {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.transformFeedbackVaryings(program, feedback, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(program);
    return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : undefined;
  }

  /** Call it within `use`. */
  links(vertex: string, fragment: string): boolean {
    const key = `${vertex}\0${fragment}`;
    if (!this.#links.has(key)) this.#links.set(key, !!this.link(vertex, fragment));
    return this.#links.get(key)!;
  }

  dispose(): void {
    this.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
