import type { Gpu } from '../gl/gpu.js';
import type { ProgramSampler } from '../gl/program.js';
import type { Lease } from '../gl/resources.js';
import { holdSampler } from '../gl/sampler.js';
import { Target } from '../gl/target.js';
import { GpuTexture, type Sampled } from '../gl/texture.js';
import type { PassType } from '../scene/layer.js';
import type { Picture, Texture } from '../scene/picture.js';
import type { Draw, Provider } from '../scene/shader-part.js';
import { idOf } from '../scene/types.js';

/** How the shader that reads a texture changes the defaults. */
export interface Reader {
  builtIn: boolean;
  premultiply: boolean;
}

/** Where the GPU draws a picture that has no pixels of its own. */
export const holdTarget = (gpu: Gpu, lease: Lease, picture: Picture): Target =>
  lease.hold(`target ${idOf(picture)}`, () => new Target(gpu));

function holdFlipped(gpu: Gpu, lease: Lease, source: Target): Sampled {
  const copy = lease.hold(`flipped ${idOf(source)}`, () => new Target(gpu));
  return {
    bind(unit, mipmaps) {
      const { front } = source;
      if (front) {
        gpu.aside(() => {
          copy.resize(front.width, front.height, front.type, false);
          copy.draw(false, false, () => copy.front!.copyFrom(front, 'flip'));
        });
      }
      copy.bind(unit, mipmaps);
    },
  };
}

/** Keeps one sampler of a program bound to whatever texture its provider gives. */
export class SamplerBinding {
  readonly #gpu: Gpu;
  readonly #lease: Lease;
  readonly #sampler: ProgramSampler;
  readonly #provide: Provider;
  readonly #reader: Reader;
  #texture: Texture | undefined;
  #source: Sampled | undefined;
  /** A pass's type can change, and with it the filters that can be used. */
  #target: Target | undefined;
  #targetType: PassType | undefined;
  #settings: WebGLSampler | null = null;
  #mipmaps = false;

  constructor(gpu: Gpu, lease: Lease, sampler: ProgramSampler, provide: Provider, reader: Reader) {
    this.#gpu = gpu;
    this.#lease = lease;
    this.#sampler = sampler;
    this.#provide = provide;
    this.#reader = reader;
  }

  bind(draw: Draw): void {
    const gpu = this.#gpu;
    const { unit, type } = this.#sampler;
    const texture = this.#provide(draw, type) as Texture | undefined;
    if (texture !== this.#texture || this.#target?.front?.type !== this.#targetType) this.#take(texture);
    const cube = type.name === 'samplerCube';
    if (this.#source) this.#source.bind(unit, this.#mipmaps);
    else gpu.bindTexture(unit, cube ? gpu.gl.TEXTURE_CUBE_MAP : gpu.gl.TEXTURE_2D, null);
    gpu.bindSampler(unit, this.#settings);
  }

  #take(texture: Texture | undefined): void {
    const gpu = this.#gpu;
    const lease = this.#lease;
    const { builtIn, premultiply } = this.#reader;
    const { name, type: declared } = this.#sampler;
    this.#texture = texture;
    this.#source = this.#target = this.#targetType = undefined;
    if (!texture?.picture) return;
    const { picture, sampling } = texture;
    const { flipY = picture.topFirst, format = 'rgba', raw = false } = sampling;
    const cube = picture.faces.length > 1;
    if (declared.name !== (cube ? 'samplerCube' : 'sampler2D')) {
      const sampler = builtIn ? 'the built-in shader' : `the sampler ${name}`;
      throw new Error(`${sampler} cannot read a ${cube ? 'cube map' : '2D texture'}`);
    }

    let { type } = sampling;
    if (picture.faces.length) {
      const storage = { flipY, format, type, raw, premultiply };
      const key = `texture ${idOf(picture)} ${Object.values(storage).join()}`;
      this.#source = lease.hold(key, () => new GpuTexture(gpu, picture, storage));
    } else {
      const target = (this.#target = holdTarget(gpu, lease, picture));
      type = this.#targetType = target.front?.type;
      this.#source = flipY ? holdFlipped(gpu, lease, target) : target;
    }

    const wrap = cube || !picture.faces.length ? 'clamp' : 'repeat';
    let { minFilter = builtIn && picture.still ? 'linear-mipmap-linear' : 'linear', magFilter = 'linear' } =
      sampling;
    // Without the extension, a float texture that is filtered reads as black.
    const filtered = minFilter !== 'nearest' || magFilter !== 'nearest';
    if (type === 'float' && filtered && !gpu.supports('OES_texture_float_linear'))
      minFilter = magFilter = 'nearest';
    this.#mipmaps = minFilter.includes('mipmap');
    if (this.#mipmaps && type?.endsWith('float')) gpu.supports('EXT_color_buffer_float');
    this.#settings = holdSampler(
      gpu,
      lease,
      minFilter,
      magFilter,
      sampling.wrapS ?? wrap,
      sampling.wrapT ?? wrap,
    );
  }
}
