import type { Gpu } from '../../core/gl/gpu.js';
import type { ProgramSampler } from '../../core/gl/program.js';
import type { Lease } from '../../core/gl/resources.js';
import { holdSampler } from '../../core/gl/sampler.js';
import { GpuTexture, textureTarget, type Sampled, type TextureAcquirer } from '../../core/gl/texture.js';
import { offscreenPasses, type TextureReader } from '../../core/render/hooks.js';
import type { DrawContext, GlslType, UniformProvider } from '../../core/scene/shader-chunk.js';
import type { Texture, TextureKind } from '../../core/scene/texture-source.js';
import { idOf } from '../../core/scene/types.js';

/** Which kind of texture a sampler reads. */
export const kindOf = ({ name }: GlslType): TextureKind =>
  name.includes('Cube') ? 'cube' : name.includes('3D') ? '3d' : name.includes('Array') ? '2d-array' : '2d';

const upload: TextureAcquirer = (gpu, lease, source, storage) =>
  lease.hold(
    `texture ${idOf(source)} ${Object.values(storage).join()}`,
    () => new GpuTexture(gpu, source, storage),
  );

/** Keeps one sampler of a program bound to whatever texture its provider gives. */
export class SamplerBinding {
  readonly #gpu: Gpu;
  readonly #lease: Lease;
  readonly #sampler: ProgramSampler;
  readonly #provide: UniformProvider;
  readonly #reader: TextureReader;
  #texture: Texture | undefined;
  #sampled: Sampled | undefined;
  #settings: WebGLSampler | null = null;
  #mipmaps = false;

  constructor(
    gpu: Gpu,
    lease: Lease,
    sampler: ProgramSampler,
    provide: UniformProvider,
    reader: TextureReader,
  ) {
    this.#gpu = gpu;
    this.#lease = lease;
    this.#sampler = sampler;
    this.#provide = provide;
    this.#reader = reader;
  }

  readonly bind = (draw: DrawContext): void => {
    const gpu = this.#gpu;
    const { unit, type } = this.#sampler;
    const texture = this.#provide(draw, type) as Texture | undefined;
    if (texture !== this.#texture) this.#take(texture);
    if (this.#sampled) this.#sampled.bind(unit, this.#mipmaps);
    else gpu.bindTexture(unit, textureTarget(gpu.gl, kindOf(type)), null);
    gpu.bindSampler(unit, this.#settings);
  };

  #take(texture: Texture | undefined): void {
    const gpu = this.#gpu;
    const { builtIn } = this.#reader;
    const { name, type: declared } = this.#sampler;
    this.#texture = texture;
    this.#sampled = undefined;
    if (!texture?.source) return;
    const { source, sampling } = texture;
    const sampler = declared.name;
    const kind = kindOf(declared);
    if (
      kind.replace('2d-array', '3d') !== source.kind ||
      (sampler[0] !== 's' && !source.acquire) ||
      (sampler.includes('Shadow') && sampling.output !== 'depth')
    ) {
      const reader = builtIn ? 'the built-in shader' : `the ${sampler} ${name}`;
      const given = source.kind === 'cube' ? 'cube map' : `${source.kind.toUpperCase()} texture`;
      throw new Error(
        `${reader} cannot read this ${given}${sampler === 'sampler2DShadow' ? '; it needs output="depth"' : ''}`,
      );
    }

    const {
      flipY = source.topFirst,
      format = 'rgba',
      raw = false,
      premultiply = this.#reader.premultiply,
    } = sampling;
    let { minFilter = builtIn && source.still ? 'linear-mipmap-linear' : 'linear', magFilter = 'linear' } =
      sampling;
    let type = source.type ?? sampling.type;
    if (type === 'float' && !gpu.supports('OES_texture_float_linear')) {
      // Half floats can always be filtered, and a mipmap is an average anyway. No shader filters layers.
      if (minFilter.includes('mipmap') || (kind !== '2d' && magFilter !== 'nearest')) type = 'half-float';
      // Filtered, it would read as black. The shader filters it instead.
      else minFilter = magFilter = 'nearest';
    }
    const acquire = source.acquire ?? (source.pass ? offscreenPasses.value?.acquire : upload);
    this.#sampled = acquire?.(
      gpu,
      this.#lease,
      source,
      { flipY, format, type, raw, premultiply, sampler, kind },
      sampling,
    );
    this.#mipmaps = minFilter.includes('mipmap');
    if (this.#mipmaps && type?.endsWith('float')) gpu.supports('EXT_color_buffer_float');
    const wrap = source.kind === 'cube' || !source.images.length ? 'clamp' : 'repeat';
    const { wrapS = wrap, wrapT = wrap } = sampling;
    this.#settings = holdSampler(
      gpu,
      this.#lease,
      minFilter,
      magFilter,
      wrapS,
      wrapT,
      this.#sampled?.parameters,
    );
  }
}
