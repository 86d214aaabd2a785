import type { PassType } from '../scene/layer.js';
import type { TypedArray } from '../scene/types.js';
import type { Gpu } from './gpu.js';
import type { Resource } from './resources.js';
import { texelFormat, type Sampled } from './texture.js';

/** For a canvas or a pass. Past it, browsers quietly shrink the one, and can lose their GPU process to the other. */
export const MAX_PIXELS = 4096 * 4096;

/** The last that every GPU has, so that making a target disturbs no sampler. */
const SPARE_UNIT = 31;

/** A texture to draw into. */
export class Framebuffer {
  readonly handle: WebGLFramebuffer;
  readonly texture: WebGLTexture;
  readonly #gpu: Gpu;
  #depth: WebGLRenderbuffer | null = null;

  constructor(
    gpu: Gpu,
    readonly width: number,
    readonly height: number,
    readonly type: PassType,
    pixels?: TypedArray,
  ) {
    const { gl } = (this.#gpu = gpu);
    if (Math.max(width, height) > gpu.maxTextureSize) {
      throw new Error(`${width}×${height} exceeds this GPU's limit of ${gpu.maxTextureSize} pixels a side`);
    }
    if (width * height > MAX_PIXELS)
      throw new Error(`${width}×${height} is over the limit of ${MAX_PIXELS} pixels`);
    if (type !== 'unsigned-byte' && !gpu.supports('EXT_color_buffer_float') && !gpu.lost) {
      throw new Error(`this GPU cannot draw into a ${type} texture`);
    }
    if (type === 'float') gpu.supports('EXT_float_blend');
    const [internal, layout, component] = texelFormat(gl, 'rgba', type);
    gpu.bindTexture(SPARE_UNIT, gl.TEXTURE_2D, (this.texture = gl.createTexture()), true);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.texImage2D(gl.TEXTURE_2D, 0, internal, width, height, 0, layout, component, pixels ?? null);
    gpu.bindTarget((this.handle = gl.createFramebuffer()), width, height);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
    if (!pixels) gpu.clear([0, 0, 0, 0], false);
  }

  /** The depth and stencil buffer is made when first asked for. */
  bind(depth?: boolean): void {
    const { gl } = this.#gpu;
    this.#gpu.bindTarget(this.handle, this.width, this.height);
    if (!depth || this.#depth) return;
    gl.bindRenderbuffer(gl.RENDERBUFFER, (this.#depth = gl.createRenderbuffer()));
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH24_STENCIL8, this.width, this.height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, this.#depth);
  }

  copyFrom(source: Framebuffer, how: 'stretch' | 'keep' | 'flip'): void {
    const { gl } = this.#gpu;
    const { width, height } = how === 'keep' ? source : this;
    const [bottom, top] = how === 'flip' ? [height, 0] : [0, height];
    this.bind();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source.handle);
    gl.blitFramebuffer(
      0,
      0,
      source.width,
      source.height,
      0,
      bottom,
      width,
      top,
      gl.COLOR_BUFFER_BIT,
      gl.NEAREST,
    );
  }

  read(): TypedArray {
    const { gl } = this.#gpu;
    const pixels = new (this.type === 'unsigned-byte' ? Uint8Array : Float32Array)(
      this.width * this.height * 4,
    );
    this.bind();
    gl.readPixels(0, 0, this.width, this.height, gl.RGBA, texelFormat(gl, 'rgba', this.type)[2], pixels);
    return pixels;
  }

  dispose(): void {
    const { gl } = this.#gpu;
    gl.deleteFramebuffer(this.handle);
    gl.deleteTexture(this.texture);
    gl.deleteRenderbuffer(this.#depth);
  }
}

/** A pass's contents. One that reads itself draws into a second framebuffer, and the two swap. */
export class Target implements Resource, Sampled {
  readonly kind = 'targets';
  front: Framebuffer | undefined;
  #back: Framebuffer | undefined;
  #hasMipmaps = false;
  readonly #gpu: Gpu;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Keeps the contents, unless the type changes. Returns whether anything had to change. */
  resize(width: number, height: number, type: PassType, keepsTexels: boolean): boolean {
    const old = this.front;
    if (old?.width === width && old.height === height && old.type === type) return false;
    const front = new Framebuffer(this.#gpu, width, height, type);
    if (old?.type === type) front.copyFrom(old, keepsTexels ? 'keep' : 'stretch');
    this.dispose();
    this.front = front;
    return true;
  }

  draw(readsItself: boolean, depth: boolean, paint: () => void): void {
    const front = this.front!;
    const into = readsItself
      ? (this.#back ??= new Framebuffer(this.#gpu, front.width, front.height, front.type))
      : front;
    into.bind(depth);
    paint();
    if (readsItself) [this.front, this.#back] = [into, front];
    this.#hasMipmaps = false;
  }

  bind(unit: number, mipmaps: boolean): void {
    const { gl } = this.#gpu;
    const needsMipmaps = mipmaps && !this.#hasMipmaps && !!this.front;
    this.#gpu.bindTexture(unit, gl.TEXTURE_2D, this.front?.texture ?? null, needsMipmaps);
    if (needsMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    this.#hasMipmaps ||= needsMipmaps;
  }

  dispose(): void {
    this.front?.dispose();
    this.#back?.dispose();
    this.front = this.#back = undefined;
    this.#hasMipmaps = false;
  }
}
