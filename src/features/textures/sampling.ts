import type { Filter, Format, PixelType, Sampling, Wrap } from '../../core/scene/texture-source.js';
import { keyword } from '../../core/values/scalars.js';
import type { GlElement } from '../../core/dom/element.js';

export const parseWrap = keyword<Wrap>('repeat', 'clamp', 'mirror');
export const parseMinFilter = keyword<Filter>(
  'nearest',
  'linear',
  'nearest-mipmap-nearest',
  'linear-mipmap-nearest',
  'nearest-mipmap-linear',
  'linear-mipmap-linear',
);
export const parseMagFilter = keyword('nearest', 'linear');
export const parseFormat = keyword<Format>('rgba', 'rgb', 'alpha', 'luminance', 'luminance-alpha');
export const parsePixelType = keyword<PixelType>(
  'unsigned-byte',
  'unsigned-short-5-6-5',
  'unsigned-short-4-4-4-4',
  'unsigned-short-5-5-5-1',
  'half-float',
  'float',
);
export const parseColorSpace = keyword('srgb', 'none');

/** The attributes that `<gl-texture>` and `<gl-texture-quad>` share. */
interface SamplingAttributes {
  wrap: Wrap | undefined;
  wrapS: Wrap | undefined;
  wrapT: Wrap | undefined;
  wrapR: Wrap | undefined;
  filter: Filter | undefined;
  minFilter: Filter | undefined;
  magFilter: Filter | undefined;
  flipY: boolean | undefined;
  format: Format | undefined;
  type: PixelType | undefined;
  colorSpace: 'srgb' | 'none';
}

/** What the attributes leave out comes from `defaults`. */
export function readSampling(element: GlElement, defaults?: Sampling): Sampling {
  const given: Partial<SamplingAttributes> = element.parsed ?? {};
  const { wrap, filter, colorSpace } = given;
  return {
    wrapS: given.wrapS ?? wrap ?? defaults?.wrapS,
    wrapT: given.wrapT ?? wrap ?? defaults?.wrapT,
    wrapR: given.wrapR ?? wrap,
    minFilter: given.minFilter ?? filter ?? defaults?.minFilter,
    magFilter: given.magFilter ?? (filter?.split('-')[0] as Filter | undefined) ?? defaults?.magFilter,
    flipY: given.flipY ?? defaults?.flipY,
    format: given.format ?? defaults?.format,
    type: given.type ?? defaults?.type,
    raw: colorSpace ? colorSpace === 'none' : !!defaults?.raw,
  };
}
