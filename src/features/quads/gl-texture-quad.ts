import { attribute } from '../../core/dom/attribute.js';
import {
  followTexture,
  parseTextureInput,
  textureOf,
  type TextureInput,
} from '../../core/dom/texture-input.js';
import { roleOf } from '../../core/render/roles.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { MaterialHook } from '../../core/scene/shape.js';
import type { Filter, Format, PixelType, Sampling, Texture, Wrap } from '../../core/scene/texture-source.js';
import { keyword, parseBoolean } from '../../core/values/scalars.js';
import { portals } from '../projection/portal.js';
import { GlMesh, type MeshDefaults } from '../shapes/gl-mesh.js';
import {
  parseColorSpace,
  parseFormat,
  parseMagFilter,
  parseMinFilter,
  parsePixelType,
  parseWrap,
  readSampling,
} from '../textures/sampling.js';
import { FITS, PORTALS } from './quad-fit.js';

const WITHOUT_UV: MeshDefaults = {
  mode: 'triangle-strip',
  vertices: { values: [-0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5, -0.5], group: 2 },
  usualCount: 4,
};
const DEFAULTS: MeshDefaults = { ...WITHOUT_UV, uv: { values: [0, 1, 0, 0, 1, 1, 1, 0] } };

const clampByDefault: MaterialHook = (draft) => (draft.wrap = 'clamp');

/**
 * An upright picture on a strip of four vertices at ±0.5: top left, bottom left, top right, bottom right.
 *
 * @tag gl-texture-quad
 */
export class GlTextureQuad extends GlMesh {
  /** A URL, or the `#id` of an img, video, canvas, gl-scene or gl-pass. */
  @attribute(parseTextureInput) src: TextureInput | undefined;
  /** How the picture fills the quad. `cover` crops it and `contain` shrinks the quad, to keep its shape. */
  @attribute(keyword('fill', 'cover', 'contain'), 'fill') fit!: 'fill' | 'cover' | 'contain';
  /** What lies outside 0 to 1, on both axes. `clamp` with the default `uv` and shaders, or else `repeat`. */
  @attribute(parseWrap) wrap: Wrap | undefined;
  /** `wrap` for u alone. */
  @attribute(parseWrap) wrapS: Wrap | undefined;
  /** `wrap` for v alone. */
  @attribute(parseWrap) wrapT: Wrap | undefined;
  /** Sets both filters. */
  @attribute(parseMinFilter) filter: Filter | undefined;
  /** For a shrunk picture: `linear` under your shader, and with mipmaps under a built-in one. */
  @attribute(parseMinFilter) minFilter: Filter | undefined;
  /** For an enlarged picture; `linear` by default. */
  @attribute(parseMagFilter) magFilter: 'nearest' | 'linear' | undefined;
  /** Whether v = 0 is the picture's bottom. On for pictures and video; off for data, passes and cube maps. */
  @attribute(parseBoolean) flipY: boolean | undefined;
  /** The channels that are kept; `rgba` by default. */
  @attribute(parseFormat) format: Format | undefined;
  /** How a texel is stored; `unsigned-byte` by default. */
  @attribute(parsePixelType) type: PixelType | undefined;
  /** `none` keeps the file's numbers, where an `<img>` would convert its colours. */
  @attribute(parseColorSpace, 'srgb') colorSpace!: 'srgb' | 'none';

  /** @internal The defaults for its textures. */
  sampling: Sampling | undefined;

  /** A layout may hold the uv itself. */
  get #hasOwnUv(): boolean {
    return !!this.uv || !!this.layout?.some(({ name }) => roleOf(name) === 'uv');
  }

  protected override get defaults(): MeshDefaults {
    return this.#hasOwnUv ? WITHOUT_UV : DEFAULTS;
  }

  protected override get shaderChunks(): readonly ShaderChunk[] {
    return FITS[this.fit];
  }

  protected override ownTextures(): Texture[] {
    const picture = followTexture(this, 'src', this.src);
    const sampling = this.sampling!;
    const others = super.ownTextures().map((texture) => ({ ...texture, sampling }));
    return this.src ? [textureOf(picture, sampling), ...others] : others;
  }

  protected override build(): void {
    const before = this.sampling;
    const sampling = (this.sampling = readSampling(this));
    const { resources } = this;
    if (resources.length && JSON.stringify(before) !== JSON.stringify(sampling))
      for (const resource of resources) resource.requestUpdate();
    this.drawing.onBeforeCompile = this.#hasOwnUv ? null : clampByDefault;
    portals.set(this.drawing, PORTALS[this.fit]);
    super.build();
  }
}
