import type { SurfaceDescriptor } from '../../core/scene/shape.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { Rgba } from '../../core/scene/types.js';

export interface MaterialMap extends Texture {
  /** Which set of uv it reads; the first by default. */
  readonly set?: number;
  /** A 3×2 matrix for the uv, by columns. */
  readonly transform?: readonly number[];
}

/**
 * All that is known of a surface, whether a file or attributes gave it. A field is named after the property of
 * a lit shape, or else as in glTF, and `terms.ts` lists those that are not here. Colours are sRGB.
 */
export interface Material extends SurfaceDescriptor {
  /** Missing where the file has none, so that the tag's default applies. */
  color?: Rgba;
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  alphaCutoff?: number;
  singleSided?: boolean;
  /** Whether a picture's top is at v = 0, as in glTF. */
  topFirst?: boolean;
  baseMap?: MaterialMap;
  /** Its green times its alpha scales the opacity, as an OBJ file's `map_d` does. */
  alphaMap?: MaterialMap;
  normalMap?: MaterialMap;
  [map: `${string}Map`]: MaterialMap | undefined;
}

/** A material's fields by name, for code that is driven by a table. */
export const fieldsOf = <T>(surface: SurfaceDescriptor): Record<string, T | undefined> =>
  surface as Record<string, T>;
