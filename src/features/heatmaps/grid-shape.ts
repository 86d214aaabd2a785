import { attribute } from '../../core/dom/attribute.js';
import { parseReference, type Reference } from '../../core/dom/reference.js';
import { GlShape } from '../../core/dom/shape.js';
import { boundsBetween, type Bounds } from '../../core/scene/geometry.js';
import type { Vec3 } from '../../core/scene/types.js';
import { parseNumberList, parseNumbers, type NumberList } from '../../core/values/numbers.js';
import { parseBoolean, parseText } from '../../core/values/scalars.js';
import { isList, refuse } from '../../core/values/text.js';
import { ColorScale, parseColorDomain, parseColormap, type Colored } from '../data/color-scale.js';
import type { Column } from '../data/column.js';
import { followTable } from '../data/follow-table.js';
import type { Plot } from '../data/plot.js';
import { tooltips } from '../shapes/plot.js';
import { checkSize, tableGrid, type Grid } from './grid.js';

export type Matrix = string | readonly ArrayLike<number | null | undefined>[];

/** What a grid has of a plot. Without a table it has no columns. */
export interface GridPlot {
  columns: Partial<Plot['columns']>;
  colorScale?: ColorScale;
}

/** Rows of one length, as nested arrays or as text. */
export function parseMatrix(value: unknown): NumberList {
  const { values, group } = parseNumberList(value);
  // Text is not taken to have groups of one, or only one group.
  const rows = typeof value === 'string' ? value.split(/[;\n\]]/).filter((row) => /\w/.test(row)).length : 1;
  const isRagged = Array.isArray(value) ? value.some(isList) : rows > 1 && rows < values.length;
  if (!group && isRagged && values.length) refuse(value, 'has rows of different lengths');
  const width = (rows > 1 || typeof value !== 'string' ? group : undefined) ?? values.length / (rows || 1);
  checkSize(width, values.length / width);
  return { values, group: width };
}

/** The box of some ranges, one for each axis. */
export function boundsOfRanges(ranges: number[][]): Bounds | undefined {
  const [min, max, minPositive] = [0, 1, 2].map((end) => ranges.map((range) => range[end]) as Vec3);
  const bounds = boundsBetween({ min, max });
  return bounds && { ...bounds, minPositive };
}

/** A shape made of values on a grid, which come from a matrix or from a table. */
export class GlGridShape extends GlShape {
  /** The `<gl-data>` that has a row for each cell: `#id` or the element. */
  @attribute(parseReference) data: Reference | undefined;
  /** The column that gives x. By default, the one named x. */
  @attribute(parseText, 'x') x!: string;
  /** The column that gives y. By default, the one named y. */
  @attribute(parseText, 'y') y!: string;
  /** `xmin ymin xmax ymax`: the part of the plane that it covers, unless a table says. */
  @attribute((value) => parseNumbers(value, 4, 4)) bounds: number[] | undefined;
  /** A name such as `viridis` or `RdBu`, or a list of CSS colours. */
  @attribute((value) => value || undefined) colormap: string | readonly string[] | undefined;
  /** The values at the ends of the colour map, and optionally between them its middle. */
  @attribute((value) => value || undefined) colorDomain: string | readonly (string | number)[] | undefined;
  /** Shows the values under the pointer. */
  @attribute(parseBoolean, false) tooltip!: boolean;

  /** @internal Legends and axes read it. */
  plot: GridPlot | undefined;
  /** @internal */
  grid: Grid | undefined;

  #inputs: unknown[] = [];

  /** @internal For a tooltip: each name and value at a point of its own space. Only a table's cells come as text. */
  valuesAt([x, y]: Vec3, locale?: string): [string, string | number][] {
    const grid = this.grid!;
    const [i, j] = grid.axes.map(({ edges }, axis) => {
      const sign = Math.sign(edges[1] - edges[0]);
      const next = edges.findIndex((edge) => (edge - (axis ? y : x)) * sign > 0);
      return Math.max(0, (next < 0 ? edges.length - 1 : next) - 1);
    });
    const cell = j * grid.axes[0].centers.length + i;
    const values = [grid.axes[0].centers[i], grid.axes[1].centers[j], grid.values[cell]];
    const { columns } = this.plot!;
    return [columns.x, columns.y, columns.z ?? columns.color].map((column, at) => {
      const row = grid.rows?.[cell] ?? 0;
      return [
        column?.name ?? ['x', 'y', 'value'][at],
        column?.values[row] === values[at] ? column.format(row, locale) : values[at],
      ];
    });
  }

  /**
   * Finds the columns, and has the grid and geometry made again if they or `inputs` have changed. `topic` is the
   * attribute that names the column of values.
   */
  protected updateGrid(
    topic: string,
    name: string,
    inputs: unknown[],
    fromAttributes: () => Grid | undefined,
  ): Column[] | undefined {
    const table = followTable(this, this.data);
    const columns = Object.entries({ x: this.x, y: this.y, [topic]: name }).map(([each, column]) =>
      this.attempt(each, () => table?.[each === 'z' ? 'numeric' : 'column'](column)),
    );
    const found = columns.every(Boolean) ? (columns as [Column, Column, Column]) : undefined;
    inputs = [...inputs, this.data, this.bounds, table?.first, table?.end, ...columns];
    if (this.tooltip) tooltips.use((show) => this.scene && show(this.scene));
    if (inputs.some((input, i) => input !== this.#inputs[i])) {
      this.#inputs = inputs;
      this.grid = this.attempt('cells', () => {
        const grid = this.data ? found && tableGrid(...found) : fromAttributes();
        return grid?.values.length ? grid : undefined;
      });
      this.makeGeometry(this.grid);
    }
    return found;
  }

  /** Sets the shape's geometry. */
  protected makeGeometry(_grid: Grid | undefined): void {}

  /** The colours for a column, or for whatever else gives an extent. */
  protected colorScale(column: Column | undefined, extent: Colored['extent']): ColorScale | undefined {
    const { colormap, colorDomain } = this;
    const map = this.attempt('colormap', () => (colormap ? parseColormap(colormap) : undefined));
    const domain = this.attempt('color-domain', () =>
      colorDomain ? parseColorDomain(colorDomain, column?.type) : undefined,
    );
    const { name, type, categories } = column ?? {};
    return this.attempt('colours', () => new ColorScale({ name, type, categories, extent }, map, domain));
  }

  /** Returns undefined, and raises an error about a topic, if a step throws. */
  protected attempt<T>(topic: string, step: () => T): T | undefined {
    try {
      const value = step();
      this.report(topic);
      return value;
    } catch (error) {
      this.report(topic, error as Error);
    }
  }
}
