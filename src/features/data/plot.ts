import type { Geometry, VertexData } from '../../core/scene/geometry.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { GlPlot, Plotted } from '../shapes/plot.js';
import { boundsOfSeries, type Series } from '../shapes/series.js';
import { ColorScale, parseColorDomain, parseColormap } from './color-scale.js';
import type { Column } from './column.js';
import { plotChunks } from './plot-chunks.js';
import { Positions, Values, Vertices } from './positions.js';
import type { Table } from './table.js';

declare module '../../core/scene/geometry.js' {
  interface Geometry {
    /** The columns that gave x, y and z, for a shape that draws a table. */
    columns?: readonly (Column | undefined)[];
  }
}

/** A table as a shape draws it. Legends and tooltips read it. */
export interface Plot extends Plotted {
  readonly table: Table;
  readonly columns: { x: Column; y: Column; z?: Column; color?: Column; size?: Column };
  readonly colorScale: ColorScale | undefined;
}

/** With more categories than this, a column that is mostly numbers was not meant as text. */
const MAX_NUMERIC_CATEGORIES = 20;
const TOPICS = ['x', 'y', 'z', 'color-by', 'size-by', 'colormap', 'color-domain'];

/** Finds two categories that were probably meant as one. */
function lookAlikes(categories: readonly string[]): string | undefined {
  const seen = new Map<string, string>();
  for (const category of categories) {
    const bare = category
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|\.$/g, '');
    if (seen.has(bare)) return `"${seen.get(bare)}" and "${category}"`;
    seen.set(bare, category);
  }
}

/** Whether numbers that are named for a time are all serial numbers of days from 2000 to 2050. */
function maybeSerial(column: Column): boolean {
  if (column.type !== 'number' || column.typed || !/time|date|day/i.test(column.name)) return false;
  const [min, max] = column.extent();
  return min <= max && min > 36_525 && max < 55_000;
}

/** Draws a table for one element, and keeps whatever a change leaves as it was. */
export class Plotter {
  readonly #element: GlPlot;
  #kept = new Map<string, [inputs: readonly unknown[], value: unknown]>();

  constructor(element: GlPlot) {
    this.#element = element;
  }

  /** Withdraws its errors. */
  clear(topics = TOPICS): void {
    for (const topic of topics) this.#element.report(topic);
  }

  plot(table: Table): Plot | undefined {
    const element = this.#element;
    const { drawsLine: isLine, colorBy, sizeBy } = element;
    const numeric = (topic: string, name?: string): Column | undefined =>
      this.#attempt(topic, () => (name ? table.numeric(name) : undefined));
    const x = numeric('x', element.x || 'x');
    // Where neither is given, one error says it all.
    const y = numeric('y', element.y || (x && 'y'));
    const z = numeric('z', element.z);
    const size = numeric('size-by', sizeBy);
    const colorScale = this.#attempt('color-by', () =>
      colorBy ? this.#colorScale(table.column(colorBy)) : undefined,
    );
    if (!colorScale) this.clear(['colormap', 'color-domain']);
    if (!x || !y) return undefined;
    const color = colorScale?.column as Column | undefined;
    for (const column of [x, y])
      if (maybeSerial(column))
        element.warn(
          `the column "${column.name}" may hold a spreadsheet's dates; say on <gl-data>, as in types="${column.name}: date"`,
        );
    const axes = z ? [x, y, z] : [x, y];

    // A point with an empty colour or size is left out by the shader, so that its position need not change.
    const required = isLine ? [color ?? [], size ?? []].flat() : [];
    const groups = isLine && color?.type === 'text' ? color : undefined;
    const inputs = [groups, z, ...[...axes, ...required].map(({ cells }) => cells)];
    const series = [
      ...this.#keep('vertices', inputs, () => new Vertices(axes, required, groups)).update().series,
    ];
    const values = [color, size].map(
      (column, i) => column && this.#keep(`values ${i}`, [column.cells], () => new Values(column)).update(),
    );
    const buffers = values.map((each) => each?.data);
    const geometry: Geometry = {
      mode: 'points',
      attributes: isLine || !series.length ? {} : this.#pointAttributes(series[0], buffers),
      vertexCount: table.end,
      first: table.first,
      count: series.length && table.length,
      unbatched: true,
      translucent: colorScale?.translucent,
      bounds: isLine ? undefined : boundsOfSeries(series),
      columns: [x, y, z],
    };
    // With no vertex to frame, the stale ones in the buffer would be.
    if (!isLine && !geometry.bounds) Object.assign(geometry, { attributes: {}, count: 0 });
    const chunks: ShaderChunk[] = plotChunks(isLine, colorScale, values, () => element.pixelWidth);
    return {
      table,
      columns: { x, y, z, color, size },
      colorScale,
      series,
      chunks,
      geometry,
      values: buffers,
    };
  }

  #pointAttributes(series: Series, [colors, sizes]: (VertexData | undefined)[]): Geometry['attributes'] {
    return {
      ...this.#keep('positions', [series], () => new Positions(series)).update(),
      ...(colors && { shadeBy: { data: colors, size: 1 } }),
      ...(sizes && { pointSize: { data: sizes, size: 1 } }),
      // Picking takes this from a vertex's number, which leaves its row.
      poolStart: { value: [series.first, 0, 0, 1] },
    };
  }

  #colorScale(column: Column): ColorScale {
    const element = this.#element;
    const { colormap, colorDomain } = element;
    const { type, categories, fault, ambiguous } = column;
    if (fault && (ambiguous || categories.length > MAX_NUMERIC_CATEGORIES)) throw fault;
    return this.#keep('scale', [column, type, categories.length, colormap, colorDomain], () => {
      const alike = lookAlikes(categories);
      if (alike) element.warn(`color-by: ${alike} are spelled differently, so they get different colours`);
      return new ColorScale(
        column,
        this.#attempt('colormap', () => (colormap ? parseColormap(colormap) : undefined)),
        this.#attempt('color-domain', () => (colorDomain ? parseColorDomain(colorDomain, type) : undefined)),
      );
    });
  }

  /** Returns undefined, and raises an error about an attribute, if a step throws. */
  #attempt<T>(topic: string, step: () => T): T | undefined {
    try {
      const value = step();
      this.#element.report(topic);
      return value;
    } catch (error) {
      this.#element.report(topic, error as Error);
    }
  }

  /** Makes a value again only when its inputs have changed. */
  #keep<T>(key: string, inputs: readonly unknown[], make: () => T): T {
    const [before] = this.#kept.get(key) ?? [];
    if (before?.length !== inputs.length || inputs.some((input, i) => input !== before[i]))
      this.#kept.set(key, [inputs, make()]);
    return this.#kept.get(key)![1] as T;
  }
}
