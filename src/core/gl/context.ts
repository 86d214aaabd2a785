import { Gpu } from './gpu.js';

/** How long the browser gets to restore a lost context, the first time. */
const RESTORE_MILLISECONDS = 2000;

export interface ContextUser {
  /** The context is gone. Returns how many losses in a row this user has now had. */
  lose(): number;
  /** There is a context again or, if this one was disposed of, it is time to ask for another. */
  recover(): void;
}

/** A canvas with a WebGL2 context, which waits for the browser to restore it if it is lost. */
export class Context {
  readonly users = new Set<ContextUser>();
  /** Missing while the context is lost. */
  gpu: Gpu | undefined;
  disposed = false;
  readonly #gl: WebGL2RenderingContext;
  // Taken now, since a lost context hands out no extensions.
  readonly #loser: WEBGL_lose_context | null;
  readonly #listening = new AbortController();
  #timer = 0;
  #losses = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly antialias: boolean,
    /** Whether it has depth and stencil buffers, which cost memory and a clear in every frame. */
    readonly depth: boolean,
  ) {
    const gl = canvas.getContext('webgl2', { antialias, depth, stencil: depth });
    if (!gl) throw new Error('this browser gives no WebGL2 context');
    this.#gl = gl;
    this.#loser = gl.getExtension('WEBGL_lose_context');
    this.gpu = new Gpu(gl);
    const { signal } = this.#listening;
    canvas.addEventListener('webglcontextlost', (event) => this.#lose(event), { signal });
    canvas.addEventListener('webglcontextrestored', () => this.#restore(), { signal });
  }

  /** Frees the context now, since the browser counts it until the canvas is collected. */
  dispose(): void {
    this.disposed = true;
    this.gpu = undefined;
    this.#listening.abort();
    clearTimeout(this.#timer);
    if (!this.#gl.isContextLost()) this.#loser?.loseContext();
  }

  #lose(event: Event): void {
    event.preventDefault();
    this.gpu = undefined;
    this.#losses = Math.max(1, ...[...this.users].map((user) => user.lose()));
    if (!this.disposed) this.#recoverAfter(RESTORE_MILLISECONDS * this.#losses, () => this.dispose());
  }

  #restore(): void {
    this.#recoverAfter(100 * (this.#losses - 1) ** 2, () => (this.gpu = new Gpu(this.#gl)));
  }

  #recoverAfter(milliseconds: number, prepare: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      prepare();
      for (const user of [...this.users]) user.recover();
    }, milliseconds);
  }
}
