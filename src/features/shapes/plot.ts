import { attribute } from '../../core/dom/attribute.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { listOf } from '../../core/dom/list-attribute.js';
import { parseReference, type Reference } from '../../core/dom/reference.js';
import type { Task } from '../../core/dom/task.js';
import { Hook } from '../../core/hook.js';
import type { ArrayAttribute, Geometry, VertexData } from '../../core/scene/geometry.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { NumberList } from '../../core/values/numbers.js';
import { parseBoolean, parseText } from '../../core/values/scalars.js';
import { GlMesh } from './gl-mesh.js';
import { Series } from './series.js';

/** A table's rows sit in slots, so that dropping the oldest moves none of the others. */
export interface Rows {
  /** The slot of the first row. */
  readonly first: number;
  /** How many rows have ever been dropped. */
  readonly dropped: number;
  readonly length: number;
  /** Has all that draw the rows built again. */
  announce(): void;
}

/** What a table gives the points or the line that draw it. */
export interface Plotted {
  readonly table: Rows;
  /** Points have one, with a vertex for each slot. */
  readonly series: readonly Series[];
  /** They go before the shape's own. */
  readonly chunks: readonly ShaderChunk[];
  /** What the shape's geometry takes from the table. */
  readonly geometry: Geometry;
  /** What `color-by` and `size-by` give each slot. */
  readonly values: readonly (VertexData | undefined)[];
}

/** Gives the plot as the element's attributes and the table now have it, or nothing if there is none to draw. */
export type PlotGetter = () => Plotted | undefined;

/** Follows an element's `data`, and publishes a way to get its plot whenever the table changes. */
export const plotting = new Hook<(task: Task<PlotGetter>, element: GlPlot) => void>('data');

/** Starts to show the row under the pointer, for the shapes of a scene that ask for it. */
export const tooltips = new Hook<(scene: GlScene) => void>('tooltips');

/** Stands for an empty cell among `values`, since what a GPU does with NaN is undefined. */
export const EMPTY = -(2 ** 127);

/** By table or list of vertices: the chunk that dims what a brush has left out. */
export const selections = new WeakMap<object, ShaderChunk>();

/** These need the column to be read, and are checked once it is known. */
const asGiven = <T>(value: T): T | undefined => (value === '' ? undefined : value);

/** Points or a line, which may be drawn from a table's columns. */
export class GlPlot extends GlMesh {
  /** The `<gl-data>` to draw in place of `vertices`: `#id` or the element. */
  @attribute(parseReference) data: Reference | undefined;
  /** The column that gives x. By default, the one named x. */
  @attribute(parseText) x: string | undefined;
  /** The column that gives y. By default, the one named y. */
  @attribute(parseText) y: string | undefined;
  /** The column that gives z, if any. */
  @attribute(parseText) z: string | undefined;
  /** The column that gives colours. Text makes categories, and splits a line into series. */
  @attribute(parseText) colorBy: string | undefined;
  /** The column that gives the area of each point, or the width of a line. */
  @attribute(parseText) sizeBy: string | undefined;
  /** A name such as `viridis` or `RdBu`, or a list of CSS colours. */
  @attribute(asGiven) colormap: string | readonly string[] | undefined;
  /** The values at the ends of the colour map, and optionally between them its middle; or categories in order. */
  @attribute(asGiven) colorDomain: string | readonly (string | number | Date)[] | undefined;
  /** Shows the row under the pointer. */
  @attribute(parseBoolean, false) tooltip!: boolean;

  /** @internal Missing without a table to draw. */
  plot: Plotted | undefined;
  /** @internal */
  readonly drawsLine: boolean = false;

  #own: Series[] = [];

  /** @internal Its vertices, with all their digits. */
  get series(): readonly Series[] {
    return this.data ? (this.plot?.series ?? []) : this.#own;
  }

  /** @internal What a selection of its rows or vertices belongs to. */
  get source(): object | undefined {
    return this.data ? this.plot?.table : listOf(this, 'vertices');
  }

  /** @internal The size of a point or the width of a line, in CSS pixels; of several, the largest. */
  get pixelWidth(): number {
    return 0;
  }

  /** Makes `series` of the vertices that a geometry was built from, and which it has rounded to floats. */
  protected keepVertices({ attributes, indices, first, count }: Geometry, { values }: NumberList): void {
    const { size, stride, offset } = attributes.position as Required<ArrayAttribute>;
    const points = size < stride ? values.filter((_, i) => (i - offset + stride) % stride < size) : values;
    this.#own = [Object.assign(new Series(points, size), !indices && { first, end: first + count })];
  }

  /** The chunks to put round the shape's own. */
  protected withPlotChunks(own: readonly ShaderChunk[]): readonly ShaderChunk[] {
    const selection = selections.get(this.source!);
    return [...(this.plot?.chunks ?? []), ...own, ...(selection ? [selection] : [])];
  }

  protected override build(): void {
    this.plot = this.follow<PlotGetter>('data', this.data, (task) =>
      task.use(plotting, (start) => start(task, this)),
    )?.();
    if (this.tooltip) tooltips.use((show) => this.scene && show(this.scene));
    super.build();
  }
}
