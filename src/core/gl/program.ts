import type { GlslType } from '../scene/shader-chunk.js';
import type { Gpu } from './gpu.js';
import type { Resource } from './resources.js';
import { blockUploader, describeType, plainUploader, Uniform } from './uniform.js';

const COMPLETION_STATUS = 0x91b1;

export interface ProgramAttribute {
  name: string;
  type: GlslType;
  location: number;
}

export interface ProgramSampler {
  name: string;
  type: GlslType;
  unit: number;
}

export interface ProgramFailure {
  /** Missing where both stages compile but do not link. */
  stage?: 'vertex' | 'fragment';
  log: string;
}

/** A program, and what the driver says it takes. */
export class Program implements Resource {
  readonly kind = 'programs';
  readonly uniforms: Uniform[] = [];
  readonly samplers: ProgramSampler[] = [];
  readonly attributes: ProgramAttribute[] = [];
  failure: ProgramFailure | undefined;
  readonly #gpu: Gpu;
  readonly #handle: WebGLProgram;
  readonly #blocks: WebGLBuffer[] = [];
  /** Kept until the link has finished, for their logs. */
  #shaders: WebGLShader[] | undefined;

  constructor(gpu: Gpu, vertex: string, fragment: string, feedbackVaryings: readonly string[] = []) {
    const { gl } = (this.#gpu = gpu);
    this.#handle = gl.createProgram();
    const shaders = [gl.createShader(gl.VERTEX_SHADER), gl.createShader(gl.FRAGMENT_SHADER)];
    // A lost context makes none.
    if (!shaders[0] || !shaders[1]) return;
    this.#shaders = [vertex, fragment].map((code, stage) => {
      const shader = shaders[stage]!;
      gl.shaderSource(shader, code);
      gl.compileShader(shader);
      gl.attachShader(this.#handle, shader);
      return shader;
    });
    if (feedbackVaryings.length)
      gl.transformFeedbackVaryings(this.#handle, feedbackVaryings, gl.SEPARATE_ATTRIBS);
    gl.linkProgram(this.#handle);
  }

  /** Whether the link has finished, well or badly. Waits for it if asked to, or if there is no other way. */
  finished(wait: boolean): boolean {
    const gpu = this.#gpu;
    const { gl } = gpu;
    const shaders = this.#shaders;
    if (!shaders) return true;
    const waits = wait || gpu.waitsForPrograms;
    if (!waits && gpu.supports('KHR_parallel_shader_compile') && !this.#ask(COMPLETION_STATUS)) return false;
    if (this.#ask(gl.LINK_STATUS)) {
      this.#reflect();
    } else if (gpu.lost) {
      return false;
    } else {
      const failed = shaders.findIndex((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
      const log = failed < 0 ? gl.getProgramInfoLog(this.#handle) : gl.getShaderInfoLog(shaders[failed]);
      this.failure = { stage: (['vertex', 'fragment'] as const)[failed], log: log ?? '' };
    }
    this.#deleteShaders();
    return true;
  }

  use(): void {
    const { gl } = this.#gpu;
    if (!this.#gpu.useProgram(this.#handle)) return;
    for (const [index, buffer] of this.#blocks.entries()) gl.bindBufferBase(gl.UNIFORM_BUFFER, index, buffer);
  }

  dispose(): void {
    const { gl } = this.#gpu;
    // A program in use would outlive its deletion.
    this.#gpu.useProgram(null);
    this.#deleteShaders();
    gl.deleteProgram(this.#handle);
    for (const buffer of this.#blocks) gl.deleteBuffer(buffer);
  }

  #ask(parameter: number): number {
    return this.#gpu.gl.getProgramParameter(this.#handle, parameter) as number;
  }

  #deleteShaders(): void {
    for (const shader of this.#shaders ?? []) this.#gpu.gl.deleteShader(shader);
    this.#shaders = undefined;
  }

  #reflect(): void {
    const { gl } = this.#gpu;
    const handle = this.#handle;
    for (let index = 0; index < this.#ask(gl.ACTIVE_UNIFORM_BLOCKS); index++) {
      const bytes = gl.getActiveUniformBlockParameter(handle, index, gl.UNIFORM_BLOCK_DATA_SIZE) as number;
      gl.uniformBlockBinding(handle, index, index);
      gl.bindBuffer(gl.UNIFORM_BUFFER, (this.#blocks[index] = gl.createBuffer()));
      gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
    }
    this.use();
    for (let index = 0; index < this.#ask(gl.ACTIVE_UNIFORMS); index++) this.#reflectUniform(index);
    for (let index = 0; index < this.#ask(gl.ACTIVE_ATTRIBUTES); index++) {
      const info = gl.getActiveAttrib(handle, index);
      const location = info ? gl.getAttribLocation(handle, info.name) : -1;
      if (location >= 0) this.attributes.push({ name: info!.name, type: describeType(info!), location });
    }
  }

  #reflectUniform(index: number): void {
    const { gl } = this.#gpu;
    const handle = this.#handle;
    const info = gl.getActiveUniform(handle, index);
    if (!info || info.name.startsWith('gl_')) return;
    const type = describeType(info);
    const name = info.name.replace(/\[0\]$/, '');
    if (type.name.includes('sampler')) {
      for (let element = 0; element < type.length; element++) {
        const elementName = name === info.name ? name : `${name}[${element}]`;
        const unit = this.samplers.length;
        gl.uniform1i(gl.getUniformLocation(handle, elementName), unit);
        this.samplers.push({ name: elementName, type, unit });
      }
      return;
    }
    const location = gl.getUniformLocation(handle, info.name);
    if (location) {
      this.uniforms.push(new Uniform(name, type, plainUploader(gl, location, type)));
    } else if (!this.#gpu.lost) {
      const [block, ...layout] = [
        gl.UNIFORM_BLOCK_INDEX,
        gl.UNIFORM_OFFSET,
        gl.UNIFORM_ARRAY_STRIDE,
        gl.UNIFORM_MATRIX_STRIDE,
      ].map((parameter) => (gl.getActiveUniforms(handle, [index], parameter) as number[])[0]);
      // WebKit also lists uniforms that its compiler has removed, which are in no block.
      if (block in this.#blocks)
        this.uniforms.push(new Uniform(name, type, blockUploader(gl, this.#blocks[block], type, layout)));
    }
  }
}
