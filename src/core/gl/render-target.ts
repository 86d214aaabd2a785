import type { TypedArray } from '../scene/types.js';
import { Framebuffer, type FramebufferDescriptor } from './framebuffer.js';
import type { Gpu } from './gpu.js';
import type { Resource } from './resources.js';
import { texelFormat, type Sampled } from './texture.js';

/** As many as browsers give an antialiased canvas. */
const SAMPLES = 4;

export interface RenderTargetDescriptor extends Omit<FramebufferDescriptor, 'samples'> {
  /** Ignored where the GPU cannot multisample the type. */
  antialias?: boolean;
  /** What a resize does with the contents: each texel keeps its place, or they are stretched. By default they are lost. */
  resize?: 'keep' | 'stretch';
}

const FIELDS = ['width', 'height', 'type', 'colorAttachments', 'depth', 'antialias'] as const;

/** Textures to draw into. A target that is read while it is drawn has two sets, which swap. */
export class RenderTarget implements Resource, Sampled {
  readonly kind = 'targets';
  /** Holds the finished picture. */
  front: Framebuffer | undefined;
  #back: Framebuffer | undefined;
  #multisampled: Framebuffer | undefined;
  /** The contents before it shrank, for when it grows again. */
  #retained: Framebuffer | undefined;
  #descriptor: RenderTargetDescriptor | undefined;
  /** A bit for each colour attachment whose mipmaps are up to date. */
  #mipmapped = 0;
  readonly #gpu: Gpu;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Returns whether anything had to change. `pixels` become the contents of its colour attachments. */
  configure(descriptor: RenderTargetDescriptor, pixels?: TypedArray[]): boolean {
    const before = this.#descriptor;
    this.#descriptor = descriptor;
    if (this.front && FIELDS.every((field) => descriptor[field] === before![field])) return false;
    const { antialias, depth, resize } = descriptor;
    const samples = antialias ? this.#sampleCount(descriptor) : 0;
    const old = resize && before?.type === descriptor.type ? this.#takeContents(resize) : undefined;
    this.dispose();
    this.#retained = old;
    // A multisampled target tests depth in its multisampled framebuffer.
    const resolved = { ...descriptor, depth: samples && depth !== 'texture' ? undefined : depth };
    this.front = new Framebuffer(this.#gpu, resolved, pixels);
    if (old) this.front.copyFrom(old, resize!);
    if (old && old.descriptor.width <= descriptor.width && old.descriptor.height <= descriptor.height)
      this.#dropRetained();
    if (samples) this.#multisampled = new Framebuffer(this.#gpu, { ...descriptor, samples });
    return true;
  }

  /** `paint` must clear it, or else replace every pixel. */
  draw(paint: () => void, readsItself = false): void {
    const front = this.front!;
    const swaps = readsItself && !this.#multisampled;
    const into = swaps ? (this.#back ??= new Framebuffer(this.#gpu, front.descriptor)) : front;
    (this.#multisampled ?? into).bind();
    paint();
    if (this.#multisampled) into.copyFrom(this.#multisampled, 'keep');
    if (swaps) [this.front, this.#back] = [into, front];
    if (this.#descriptor!.resize !== 'keep') this.#dropRetained();
    this.#mipmapped = 0;
  }

  /** Fills it with zeros. */
  clear(): void {
    this.front!.bind();
    this.#gpu.clear([0, 0, 0, 0], false);
    this.#dropRetained();
    this.#mipmapped = 0;
  }

  bind(unit: number, mipmaps: boolean, output: number | 'depth' = 0): void {
    const { gl } = this.#gpu;
    const texture = output === 'depth' ? this.front?.depthTexture : this.front?.colorTextures[output];
    const missing = mipmaps && texture && output !== 'depth' ? (1 << output) & ~this.#mipmapped : 0;
    this.#gpu.bindTexture(unit, gl.TEXTURE_2D, texture ?? null, !!missing);
    if (missing) gl.generateMipmap(gl.TEXTURE_2D);
    this.#mipmapped |= missing;
  }

  dispose(): void {
    for (const framebuffer of [this.front, this.#back, this.#multisampled]) framebuffer?.dispose();
    this.front = this.#back = this.#multisampled = undefined;
    this.#dropRetained();
    this.#mipmapped = 0;
  }

  /** Gives up a framebuffer with the contents, at the largest size that they have had. */
  #takeContents(resize: 'keep' | 'stretch'): Framebuffer | undefined {
    const { front } = this;
    let contents = this.#retained;
    if (contents && front && resize === 'keep') {
      const [width, height] = (['width', 'height'] as const).map((side) =>
        Math.max(front.descriptor[side], contents!.descriptor[side]),
      );
      const both = new Framebuffer(this.#gpu, { ...front.descriptor, width, height, depth: undefined });
      for (const part of [contents, front]) both.copyFrom(part, 'keep');
      return both;
    }
    if (contents) this.#retained = undefined;
    else [contents, this.front] = [front, undefined];
    return contents;
  }

  #dropRetained(): void {
    this.#retained?.dispose();
    this.#retained = undefined;
  }

  #sampleCount({ type }: RenderTargetDescriptor): number {
    const { gl } = this.#gpu;
    if (type === 'unsigned-byte') return SAMPLES;
    if (!this.#gpu.canRenderTo(type)) return 0;
    const counts = gl.getInternalformatParameter(
      gl.RENDERBUFFER,
      texelFormat(gl, 'rgba', type)[0],
      gl.SAMPLES,
    );
    return Math.min(SAMPLES, (counts as Int32Array | null)?.[0] ?? 0);
  }
}
