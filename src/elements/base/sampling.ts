import {
  FILTERS,
  FORMATS,
  PIXEL_TYPES,
  WRAPS,
  type Filter,
  type Format,
  type PixelType,
  type Sampling,
  type Wrap,
} from '../../scene/picture.js';
import { keyword } from '../../values/scalars.js';

export const parseWrap = keyword(...WRAPS);
export const parseMinFilter = keyword(...FILTERS);
export const parseMagFilter = keyword('nearest', 'linear');
export const parseFormat = keyword(...FORMATS);
export const parsePixelType = keyword(...PIXEL_TYPES);
export const parseColorSpace = keyword('srgb', 'none');

/** The attributes that `<gl-texture>` and `<gl-texture-quad>` share. */
export interface SamplingAttributes {
  wrap: Wrap | undefined;
  wrapS: Wrap | undefined;
  wrapT: Wrap | undefined;
  filter: Filter | undefined;
  minFilter: Filter | undefined;
  magFilter: Filter | undefined;
  flipY: boolean | undefined;
  format: Format | undefined;
  type: PixelType | undefined;
  colorSpace: 'srgb' | 'none';
}

export function readSampling(attributes: SamplingAttributes): Sampling {
  const { wrap, wrapS = wrap, wrapT = wrap, filter, minFilter = filter, flipY, format, type } = attributes;
  const magFilter = attributes.magFilter ?? (filter?.split('-')[0] as Filter | undefined);
  return { wrapS, wrapT, minFilter, magFilter, flipY, format, type, raw: attributes.colorSpace === 'none' };
}
