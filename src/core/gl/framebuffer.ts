import type { PassType } from '../scene/render-pass.js';
import type { TypedArray } from '../scene/types.js';
import { MAX_PIXELS, type Gpu } from './gpu.js';
import { texelFormat } from './texture.js';

/** The last unit that every GPU has, so that making a framebuffer disturbs no sampler. */
const SPARE_UNIT = 31;

export interface FramebufferDescriptor {
  width: number;
  height: number;
  type: PassType;
  /** How many colour attachments it has; 1 by default. */
  colorAttachments?: number;
  /** Where depth and stencil are stored, if anywhere. Only a texture can be sampled. */
  depth?: 'renderbuffer' | 'texture';
  /** Above 0 it is multisampled, and all its attachments are renderbuffers. */
  samples?: number;
}

/** Throws, with the reason, if this GPU cannot make such a framebuffer. */
function checkSupport(gpu: Gpu, { width, height, type, colorAttachments = 1 }: FramebufferDescriptor): void {
  if (Math.max(width, height) > gpu.maxTextureSize) {
    throw new Error(`${width}×${height} exceeds this GPU's limit of ${gpu.maxTextureSize} pixels a side`);
  }
  if (width * height > MAX_PIXELS)
    throw new Error(`${width}×${height} is over the limit of ${MAX_PIXELS} pixels`);
  // Every GPU has 4.
  const most = colorAttachments > 4 && (gpu.gl.getParameter(gpu.gl.MAX_DRAW_BUFFERS) as number | null);
  if (most && colorAttachments > most)
    throw new Error(`${colorAttachments} outputs exceed this GPU's limit of ${most}`);
  if (!gpu.canRenderTo(type) && !gpu.lost) throw new Error(`this GPU cannot draw into a ${type} texture`);
}

/** A WebGL framebuffer and its attachments. */
export class Framebuffer {
  readonly handle: WebGLFramebuffer;
  /** By attachment. Empty if it is multisampled. */
  readonly colorTextures: WebGLTexture[] = [];
  readonly depthTexture: WebGLTexture | undefined;
  readonly #gpu: Gpu;
  readonly #attachments: number[];
  readonly #renderbuffers: WebGLRenderbuffer[] = [];

  /** `pixels` fill the colour attachments. */
  constructor(
    gpu: Gpu,
    readonly descriptor: Readonly<FramebufferDescriptor>,
    pixels?: TypedArray[],
  ) {
    checkSupport(gpu, descriptor);
    const { gl } = (this.#gpu = gpu);
    const { type, colorAttachments = 1, depth, samples } = descriptor;
    const format = texelFormat(gl, 'rgba', type);
    this.handle = gl.createFramebuffer();
    this.#attachments = Array.from({ length: colorAttachments }, (_, index) => gl.COLOR_ATTACHMENT0 + index);
    this.bind();
    for (const attachment of this.#attachments) {
      if (samples) this.#attachRenderbuffer(attachment, type === 'unsigned-byte' ? gl.RGBA8 : format[0]);
      else
        this.colorTextures.push(this.#attachTexture(attachment, format, pixels?.[this.colorTextures.length]));
    }
    if (colorAttachments > 1) gl.drawBuffers(this.#attachments);
    if (depth === 'texture' && !samples) {
      const depthFormat = [gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8];
      this.depthTexture = this.#attachTexture(gl.DEPTH_STENCIL_ATTACHMENT, depthFormat);
    } else if (depth) this.#attachRenderbuffer(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8);
    if (!pixels) gpu.clear([0, 0, 0, 0], false);
  }

  bind(): void {
    this.#gpu.bindTarget(this.handle, this.descriptor.width, this.descriptor.height);
  }

  /** Copies the attachments that both have. `keep` leaves each texel where it is. It also resolves multisampling. */
  copyFrom(source: Framebuffer, how: 'stretch' | 'keep' | 'flip'): void {
    const { gl } = this.#gpu;
    const from = source.descriptor;
    const { width, height } = how === 'keep' ? from : this.descriptor;
    const [bottom, top] = how === 'flip' ? [height, 0] : [0, height];
    const blit = (buffers: number): void =>
      gl.blitFramebuffer(0, 0, from.width, from.height, 0, bottom, width, top, buffers, gl.NEAREST);
    this.bind();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source.handle);
    if (this.depthTexture && from.depth) blit(gl.DEPTH_BUFFER_BIT);
    if (this.#attachments.length === 1) return blit(gl.COLOR_BUFFER_BIT);
    // A blit reads one attachment and writes all, so they take turns. The first goes last, to stay the one read.
    for (const attachment of source.#attachments.slice(0, this.#attachments.length).reverse()) {
      gl.readBuffer(attachment);
      gl.drawBuffers(this.#attachments.map((other) => (other === attachment ? other : gl.NONE)));
      blit(gl.COLOR_BUFFER_BIT);
    }
    gl.drawBuffers(this.#attachments);
  }

  /** Reads a colour attachment, and waits for the GPU. */
  read(attachment = 0): TypedArray {
    const { gl } = this.#gpu;
    const { width, height, type } = this.descriptor;
    const pixels = new (type === 'unsigned-byte' ? Uint8Array : Float32Array)(width * height * 4);
    this.bind();
    if (attachment) gl.readBuffer(gl.COLOR_ATTACHMENT0 + attachment);
    gl.readPixels(0, 0, width, height, gl.RGBA, texelFormat(gl, 'rgba', type)[2], pixels);
    if (attachment) gl.readBuffer(gl.COLOR_ATTACHMENT0);
    return pixels;
  }

  dispose(): void {
    const { gl } = this.#gpu;
    gl.deleteFramebuffer(this.handle);
    for (const texture of this.colorTextures.concat(this.depthTexture ?? [])) gl.deleteTexture(texture);
    for (const renderbuffer of this.#renderbuffers) gl.deleteRenderbuffer(renderbuffer);
  }

  #attachTexture(
    attachment: number,
    [internal, layout, component]: number[],
    pixels?: TypedArray,
  ): WebGLTexture {
    const { gl } = this.#gpu;
    const { width, height } = this.descriptor;
    const texture = gl.createTexture();
    this.#gpu.bindTexture(SPARE_UNIT, gl.TEXTURE_2D, texture, true);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.texImage2D(gl.TEXTURE_2D, 0, internal, width, height, 0, layout, component, pixels ?? null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    return texture;
  }

  #attachRenderbuffer(attachment: number, format: number): void {
    const { gl } = this.#gpu;
    const { width, height, samples = 0 } = this.descriptor;
    const renderbuffer = gl.createRenderbuffer();
    this.#renderbuffers.push(renderbuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
  }
}
