import { mat4, vec3 } from 'gl-matrix';
import { listOf } from '../../core/dom/list-attribute.js';
import type { Vec3 } from '../../core/scene/types.js';
import type { Column } from '../data/column.js';
import type { Plot } from '../data/plot.js';
import type { GlGridShape } from '../heatmaps/grid-shape.js';
import type { Hit } from '../pointer/pick.js';
import type { GlPlot } from '../shapes/plot.js';

/** Of a table's columns. Those that are plotted are always among them. */
const MAX_SHOWN = 12;

export interface Description {
  entries: [name: string, value: string | number][];
  /** The point that it is about, in the space of the scene. */
  point: Vec3;
}

/** The row that a line goes to from another. */
function nextRow({ table, columns: { color } }: Plot, row: number): number {
  const next = color?.type === 'text' ? color.values.indexOf(color.values[row], row + 1) : row + 1;
  return next > 0 && next < table.length ? next : row;
}

function rowEntries({ table, columns }: Plot, row: number, locale?: string): Description['entries'] {
  const plotted: (Column | undefined)[] = Object.values(columns);
  let spare = MAX_SHOWN - new Set(plotted.filter(Boolean)).size;
  return table.names
    .map((name) => table.column(name))
    .filter((column) => !isNaN(column.values[row]) && (plotted.includes(column) || spare-- > 0))
    .map((column) => [column.name, column.format(row, locale)]);
}

/** What a hit stands for: one row, vertex or cell, or on a line the two at the ends of the segment. */
export function describe({ element, index, point }: Hit, locale?: string): Description[] {
  const { world } = element.sceneNode;
  if ('valuesAt' in element) {
    const own = vec3.transformMat4([], point, mat4.invert([], world) ?? world) as Vec3;
    return [{ entries: (element as GlGridShape).valuesAt(own, locale), point }];
  }
  const { drawsLine, components } = element as GlPlot;
  const plot = (element as GlPlot).plot as Plot | undefined;
  const { values = [], group } = listOf(element, 'vertices') ?? {};
  const size = components ?? (group === 3 ? 3 : 2);
  const rows = drawsLine ? [index, plot ? nextRow(plot, index) : index + 1] : [index];
  return rows.map((row) => {
    const { x, y, z } = plot?.columns ?? {};
    const own = plot
      ? [x, y, z].map((column) => column?.values[row] ?? 0)
      : [...values.slice(row * size, (row + 1) * size)];
    return {
      entries: plot ? rowEntries(plot, row, locale) : own.map((value, axis) => ['xyzw'[axis], value]),
      point: vec3.transformMat4([], [own[0], own[1], own[2] ?? 0], world) as Vec3,
    };
  });
}
