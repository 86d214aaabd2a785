import { MODES, type Geometry } from '../scene/geometry.js';
import type { PassType } from '../scene/render-pass.js';
import type { Blend } from '../scene/shape.js';
import type { Rgba } from '../scene/types.js';
import { componentType } from './buffer.js';
import { Resources } from './resources.js';
import type { RenderState } from './state.js';

export type Gl = WebGL2RenderingContext;

/** For a canvas or a pass. Past it, browsers quietly shrink the one, and can lose their GPU process to the other. */
export const MAX_PIXELS = 4096 * 4096;

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  LAST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** WebGL's constant for one of our keywords: `linear-mipmap-linear` is `LINEAR_MIPMAP_LINEAR`. */
export const constant = (gl: Gl, keyword: string): number =>
  gl[keyword.toUpperCase().replaceAll('-', '_') as keyof Gl] as number;

/** A context and its current state, which is set only where it differs. Made afresh after a loss. */
export class Gpu {
  readonly resources = new Resources();
  readonly maxTextureSize: number;
  readonly maxPointSize: number;
  /** Counts the frames of all who draw with it. */
  frame = 0;
  /** Turns compiling in the background off. */
  waitsForPrograms = false;
  /** The last number that was written to the bound target's stencil buffer, or 0 if it is still to be cleared. */
  stencilMark = 0;
  /** What `bindTarget` was last given. */
  target: Parameters<Gpu['bindTarget']> = [null, 0, 0];
  /** The capabilities, as `toggle` left them. */
  readonly enabled = new Map<number, boolean>();
  readonly #extensions = new Map<string, unknown>();
  readonly #textures: (WebGLTexture | null)[] = [];
  readonly #samplers: (WebGLSampler | null)[] = [];
  #unit = 0;
  #program: WebGLProgram | null = null;
  #vertexArray: WebGLVertexArrayObject | null = null;
  #state: RenderState = { blend: 'none', cull: 'none', depthTest: false, depthWrite: false };
  #provokesFirst = false;

  constructor(readonly gl: Gl) {
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.maxPointSize = (gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE) as Float32Array | null)?.[1] ?? 1;
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    // To match the initial `#state`.
    gl.depthMask(false);
  }

  get lost(): boolean {
    return this.gl.isContextLost();
  }

  /** Turns an extension on, and tells whether there is one. */
  supports(name: string): boolean {
    if (!this.#extensions.has(name)) this.#extensions.set(name, this.gl.getExtension(name));
    return !!this.#extensions.get(name);
  }

  canRenderTo(type: PassType): boolean {
    if (type === 'unsigned-byte' || this.supports('EXT_color_buffer_float')) return true;
    return type === 'half-float' && this.supports('EXT_color_buffer_half_float');
  }

  /**
   * Chooses which vertex of a primitive gives its flat varyings. WebGL's is the last, which Metal and Direct3D
   * emulate at great cost; browsers have the extension only there.
   */
  setProvokingVertex(first: boolean): void {
    if (first === this.#provokesFirst || !this.supports('WEBGL_provoking_vertex')) return;
    const extension = this.#extensions.get('WEBGL_provoking_vertex') as ProvokingVertex;
    this.#provokesFirst = first;
    extension.provokingVertexWEBGL(
      extension[first ? 'FIRST_VERTEX_CONVENTION_WEBGL' : 'LAST_VERTEX_CONVENTION_WEBGL'],
    );
  }

  /** Returns whether another program was in use. */
  useProgram(program: WebGLProgram | null): boolean {
    if (program === this.#program) return false;
    this.gl.useProgram((this.#program = program));
    return true;
  }

  bindVertexArray(vertexArray: WebGLVertexArrayObject | null): void {
    if (vertexArray !== this.#vertexArray) this.gl.bindVertexArray((this.#vertexArray = vertexArray));
  }

  /** Leaves the unit active if `toEdit`. */
  bindTexture(unit: number, target: number, texture: WebGLTexture | null, toEdit?: boolean): void {
    const { gl } = this;
    const key =
      4 * unit +
      (target === gl.TEXTURE_2D ? 0 : target === gl.TEXTURE_CUBE_MAP ? 1 : target === gl.TEXTURE_3D ? 2 : 3);
    const differs = texture !== (this.#textures[key] ?? null);
    if ((differs || toEdit) && unit !== this.#unit) gl.activeTexture(gl.TEXTURE0 + (this.#unit = unit));
    if (differs) gl.bindTexture(target, (this.#textures[key] = texture));
  }

  bindSampler(unit: number, sampler: WebGLSampler | null): void {
    if (sampler !== this.#samplers[unit]) this.gl.bindSampler(unit, (this.#samplers[unit] = sampler));
  }

  /** Null is the canvas. */
  bindTarget(framebuffer: WebGLFramebuffer | null, width: number, height: number, x = 0, y = 0): void {
    const { gl } = this;
    const last = this.target;
    // A framebuffer of ours is bound each time, since copying leaves another bound for reading.
    if (framebuffer ?? last[0]) gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    if (width !== last[1] || height !== last[2] || x !== last[3] || y !== last[4])
      gl.viewport(x, y, width, height);
    this.stencilMark = 0;
    this.target = [framebuffer, width, height, x, y];
  }

  /** Does work that binds other targets, in the middle of drawing into one. */
  preservingTarget(work: () => void): void {
    const { target } = this;
    work();
    this.bindTarget(...target);
  }

  clear([red, green, blue, alpha]: Readonly<Rgba>, depth: boolean): void {
    const { gl } = this;
    gl.clearColor(red * alpha, green * alpha, blue * alpha, alpha);
    if (depth) this.setState({ ...this.#state, depthWrite: true });
    gl.clear(gl.COLOR_BUFFER_BIT | (depth ? gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT : 0));
  }

  setState(next: RenderState): void {
    const { gl } = this;
    const last = this.#state;
    if (next === last) return;
    this.#state = next;
    if (next.blend !== last.blend) this.#setBlend(next.blend);
    if (next.cull !== last.cull && this.toggle(gl.CULL_FACE, next.cull !== 'none')) {
      gl.cullFace(constant(gl, next.cull));
    }
    if (next.depthTest !== last.depthTest || next.depthWrite !== last.depthWrite) {
      // WebGL writes depth only while it tests it.
      this.toggle(gl.DEPTH_TEST, next.depthTest || next.depthWrite);
      gl.depthFunc(next.depthTest ? gl.LEQUAL : gl.ALWAYS);
      gl.depthMask(next.depthWrite);
    }
    const offset = next.polygonOffset;
    if (offset !== last.polygonOffset && this.toggle(gl.POLYGON_OFFSET_FILL, !!offset)) {
      gl.polygonOffset(offset![0], offset![1] ?? offset![0]);
    }
  }

  #setBlend(blend: Blend): void {
    const { gl } = this;
    if (!this.toggle(gl.BLEND, blend !== 'none')) return;
    const behind = blend === 'add' ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA;
    if (blend === 'multiply') gl.blendFuncSeparate(gl.DST_COLOR, behind, gl.ZERO, gl.ONE);
    else gl.blendFuncSeparate(blend === 'premultiplied' ? gl.ONE : gl.SRC_ALPHA, behind, gl.ONE, behind);
  }

  /** Enables or disables a capability, and returns `on`. */
  toggle(capability: number, on: boolean): boolean {
    if (on !== !!this.enabled.get(capability)) this.gl[on ? 'enable' : 'disable'](capability);
    this.enabled.set(capability, on);
    return on;
  }

  draw({ mode, indices, first, count, instances }: Geometry): void {
    const { gl } = this;
    const primitive = mode === 'triangles' ? gl.TRIANGLES : MODES.indexOf(mode);
    if (indices) {
      const type = componentType(gl, indices.array);
      const offset = first * indices.array.BYTES_PER_ELEMENT;
      if (instances) gl.drawElementsInstanced(primitive, count, type, offset, instances);
      else gl.drawElements(primitive, count, type, offset);
    } else if (instances) gl.drawArraysInstanced(primitive, first, count, instances);
    else gl.drawArrays(primitive, first, count);
  }
}
