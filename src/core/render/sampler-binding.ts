import type { Gpu } from '../gl/gpu.js';
import type { ProgramSampler } from '../gl/program.js';
import type { Lease } from '../gl/resources.js';
import { holdSampler } from '../gl/sampler.js';
import { RenderTarget } from '../gl/render-target.js';
import { GpuTexture, type Sampled } from '../gl/texture.js';
import type { PassType } from '../scene/render-pass.js';
import type { TextureSource, Texture } from '../scene/texture-source.js';
import type { DrawContext, UniformProvider } from '../scene/shader-chunk.js';
import { idOf } from '../scene/types.js';

/** How the shader that reads a texture changes the defaults. */
export interface Reader {
  builtIn: boolean;
  premultiply: boolean;
}

/** Where the GPU draws a picture that has no pixels of its own. */
export const holdTarget = (gpu: Gpu, lease: Lease, picture: TextureSource): RenderTarget =>
  lease.hold(`target ${idOf(picture)}`, () => new RenderTarget(gpu));

/** A copy of a pass that is made whenever it is bound, to flip it or to give it another type. */
function holdCopy(gpu: Gpu, lease: Lease, source: RenderTarget, flip: boolean, type: PassType): Sampled {
  const copy = lease.hold(`copy ${idOf(source)} ${flip} ${type}`, () => new RenderTarget(gpu));
  return {
    bind(unit, mipmaps) {
      const { front } = source;
      if (front) {
        gpu.preservingTarget(() => {
          copy.configure({ width: front.descriptor.width, height: front.descriptor.height, type });
          copy.draw(() => copy.front!.copyFrom(front, flip ? 'flip' : 'keep'));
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
  readonly #provide: UniformProvider;
  readonly #reader: Reader;
  #texture: Texture | undefined;
  #source: Sampled | undefined;
  #settings: WebGLSampler | null = null;
  #mipmaps = false;

  constructor(gpu: Gpu, lease: Lease, sampler: ProgramSampler, provide: UniformProvider, reader: Reader) {
    this.#gpu = gpu;
    this.#lease = lease;
    this.#sampler = sampler;
    this.#provide = provide;
    this.#reader = reader;
  }

  bind(draw: DrawContext): void {
    const gpu = this.#gpu;
    const { unit, type } = this.#sampler;
    const texture = this.#provide(draw, type) as Texture | undefined;
    if (texture !== this.#texture) this.#take(texture);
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
    this.#source = undefined;
    if (!texture?.source) return;
    const { source: picture, sampling } = texture;
    const { flipY = picture.topFirst, format = 'rgba', raw = false } = sampling;
    const cube = picture.faces.length > 1;
    if (declared.name !== (cube ? 'samplerCube' : 'sampler2D')) {
      const sampler = builtIn ? 'the built-in shader' : `the sampler ${name}`;
      throw new Error(`${sampler} cannot read a ${cube ? 'cube map' : '2D texture'}`);
    }

    let { minFilter = builtIn && picture.still ? 'linear-mipmap-linear' : 'linear', magFilter = 'linear' } =
      sampling;
    let type = picture.pass?.storedType ?? sampling.type;
    const unfilterable = type === 'float' && !gpu.supports('OES_texture_float_linear');
    // Half floats can always be filtered, and a mipmap is an average anyway.
    const halved = unfilterable && minFilter.includes('mipmap');
    if (halved) type = 'half-float';
    // Filtered, it would read as black. The shader filters it instead.
    else if (unfilterable) minFilter = magFilter = 'nearest';
    if (picture.faces.length) {
      const storage = { flipY, format, type, raw, premultiply };
      const key = `texture ${idOf(picture)} ${Object.values(storage).join()}`;
      this.#source = lease.hold(key, () => new GpuTexture(gpu, picture, storage));
    } else {
      const target = holdTarget(gpu, lease, picture);
      this.#source = flipY || halved ? holdCopy(gpu, lease, target, flipY, type as PassType) : target;
    }

    const wrap = cube || !picture.faces.length ? 'clamp' : 'repeat';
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
