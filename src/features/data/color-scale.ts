import type { Geometry } from '../../core/scene/geometry.js';
import { FAINT_ALPHA } from '../../core/scene/instance-data.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { TextureSource, type Texture } from '../../core/scene/texture-source.js';
import { isColorText, parseColor, parseColorList, type Color } from '../../core/values/color.js';
import { parseNumbers } from '../../core/values/numbers.js';
import { refuse } from '../../core/values/text.js';
import { RAMPS, SCHEMES } from './colormaps.js';
import type { Column } from './column.js';
import { readDate } from './dates.js';
import { MAX_CATEGORIES } from './limits.js';
import { parseList } from './parse-list.js';

export interface Colormap {
  colors: Color[];
  /** A ramp is blended, a scheme is for categories, and an author's list may be either. */
  kind: 'ramp' | 'scheme' | 'list';
}

/** What colours stand for: a column, or anything else that has a least and a greatest value. */
export type Colored = Pick<Column, 'extent'> & Partial<Pick<Column, 'name' | 'type' | 'categories'>>;

const STEPS = 256;
/** Turning the hue by this many degrees each time keeps any number of colours apart. */
const GOLDEN_ANGLE = 137.508;

/** A name, with `_r` after it to reverse it, or two or more CSS colours. */
export function parseColormap(value: unknown): Colormap {
  const [, name, reversed] =
    /^([a-z]\w*?)([-_ ]r(?:everse)?d?)?$/.exec(String(value).trim().toLowerCase()) ?? [];
  const known = { ...RAMPS, ...SCHEMES };
  if (Object.hasOwn(known, name)) {
    const colors = known[name].match(/.{6}/g)!.map((hex) => parseColor(`#${hex}`));
    return { colors: reversed ? colors.reverse() : colors, kind: name in SCHEMES ? 'scheme' : 'ramp' };
  }
  const isColors = !name && (Array.isArray(value) ? value.every(isColorText) : isColorText(value));
  const values = isColors ? [...parseColorList(value).values] : [];
  if (values.length < 8)
    refuse(value, `is neither a list of colours nor one of ${Object.keys(known).join(', ')}`);
  return {
    colors: Array.from({ length: values.length / 4 }, () => values.splice(0, 4) as Color),
    kind: 'list',
  };
}

/** For numbers and dates, two values or three with a middle. For text, the categories that come first. */
export function parseColorDomain(value: unknown, type: Column['type'] = 'number'): number[] | string[] {
  if (type === 'text') return parseList(value);
  const dates = Array.isArray(value)
    ? value
    : String(value)
        .trim()
        .split(/,|\s+(?=\d{4}-)/);
  const domain = parseNumbers(
    type === 'number'
      ? value
      : dates.map((date) => +date || readDate(date, 'ymd') || refuse(date, 'is not a date')),
    2,
    3,
  );
  const [low, middle, high] = domain;
  if (low === middle || (middle - low) * (high - middle) <= 0) refuse(value, 'neither rises nor falls');
  return domain;
}

function blend({ colors, kind }: Colormap, share: number): Color {
  const last = colors.length - 1;
  const at = kind === 'scheme' ? Math.min(last, Math.floor(share * colors.length)) : share * last;
  const [from, to] = [colors[Math.floor(at)], colors[Math.ceil(at)]];
  return from.map((part, i) => part + (to[i] - part) * (at % 1)) as Color;
}

/** The colour for each value of a column. */
export class ColorScale {
  /** For text: its categories, in the order of a legend. */
  readonly categories: string[] | undefined;
  /** One for each of `categories`, or evenly spaced from one end of `domain` to the other. */
  readonly colors: Color[];
  readonly #given: readonly number[] | undefined;
  /** The colour of each step, or of each of the column's categories. */
  readonly #palette: Color[];
  readonly #texture: Texture;

  constructor(
    readonly column: Colored,
    colormap?: Colormap,
    domain?: readonly number[] | readonly string[],
  ) {
    if (column.type === 'text') {
      if (column.categories!.length > MAX_CATEGORIES)
        throw new Error(
          `the column "${column.name}" has more than the limit of ${MAX_CATEGORIES} categories`,
        );
      const categories = (this.categories = [
        ...new Set([...((domain as string[]) ?? []), ...column.categories!]),
      ]);
      const map = colormap ?? parseColormap('tableau10');
      const inOrder =
        map.kind === 'scheme' || (map.kind === 'list' && map.colors.length >= categories.length);
      this.colors = categories.map((_, i) =>
        inOrder
          ? (map.colors[i] ??
            parseColor(`hsl(${Math.round(i * GOLDEN_ANGLE) % 360} 55% ${40 + (i % 3) * 10}%)`))
          : blend(map, i / (categories.length - 1) || 0),
      );
      const colorOf = new Map(categories.map((category, i) => [category, this.colors[i]]));
      this.#palette = column.categories!.map((category) => colorOf.get(category)!);
    } else {
      const map = colormap ?? parseColormap('viridis');
      const given = (this.#given = domain as number[] | undefined);
      const middle = given?.length === 3 ? (given[1] - given[0]) / (given[2] - given[0]) : 0.5;
      this.#palette = this.colors = Array.from({ length: STEPS }, (_, step) => {
        const share = step / (STEPS - 1);
        return blend(map, share < middle ? share / middle / 2 : 1 - (1 - share) / (1 - middle) / 2);
      });
    }
    const height = Math.ceil(this.#palette.length / STEPS) || 1;
    const texels = new Uint8Array(4 * STEPS * height);
    texels.set(this.#palette.flat().map((part) => Math.round(255 * part)));
    const source = new TextureSource().set([texels], STEPS, height);
    this.#texture = {
      source,
      sampling: { minFilter: 'nearest', magFilter: 'nearest', wrapS: height > 1 ? 'repeat' : 'clamp' },
    };
  }

  get name(): string {
    return this.column.name ?? '';
  }

  /** The values at the two ends of the colours. Unless they were given, they follow the column. */
  get domain(): [number, number] {
    const given = this.#given;
    const [min, max] = given ? [given[0], given.at(-1)!] : this.column.extent();
    return given || min < max ? [min, max] : min === max ? [min - 1, max + 1] : [0, 1];
  }

  /** Whether any of its colours lets the background through. */
  get translucent(): Geometry['translucent'] {
    const { colors } = this;
    return colors.every((color) => color[3] < FAINT_ALPHA) ? 'faint' : colors.some((color) => color[3] < 1);
  }

  /** Gives a stage `vec4 gle_mapColor(float value)`. `origin` has been taken from the values, to spare their digits. */
  chunk(stage: 'vertex' | 'fragment', origin = 0): ShaderChunk {
    const last = this.#palette.length - 1;
    const height = Math.ceil((last + 1) / STEPS);
    // Software GL is slower at texelFetch.
    return {
      modern: true,
      [`${stage}Header`]: /* glsl */ `
        uniform sampler2D gle_palette;
        uniform highp vec2 gle_steps;
        vec4 gle_mapColor(highp float value) {
          highp float rows = (value - gle_steps.x) * gle_steps.y + ${0.5 / STEPS};
          return textureLod(gle_palette, vec2(rows, ${height > 1 ? `(floor(rows) + .5) / ${height}.` : '.5'}), 0.);
        }`,
      uniforms: {
        gle_palette: () => this.#texture,
        gle_steps: () => {
          const [from, to] = this.categories ? [0, last || 1] : this.domain;
          return [from - origin, last / STEPS / (to - from)];
        },
      },
    };
  }
}
