import { attribute } from '../../core/dom/attribute.js';
import type { VectorInput } from '../../core/dom/node.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { Vec3 } from '../../core/scene/types.js';
import type { Color } from '../../core/values/color.js';
import type { NumberList } from '../../core/values/numbers.js';
import { integerIn } from '../../core/values/scalars.js';
import { parseExpression } from '../lines/expression.js';
import { precisionChunks } from '../shapes/precision.js';
import { boundsOfRanges, GlGridShape, parseMatrix, type Matrix } from './grid-shape.js';
import { matrixGrid, rangeOf, type Grid } from './grid.js';
import { heightChunk, measureHeights } from './height-expression.js';
import { surfaceMesh } from './surface-mesh.js';

const UNIT_BOUNDS = [-1, -1, 1, 1];

const COLORED: ShaderChunk = {
  varyings: ['float gle_height'],
  deform: 'gle_height = position.z;',
  shade: 'color = gle_mapColor(gle_height) * vec4(1, 1, 1, color.a);',
};

const matrices = new WeakMap<object, NumberList>();

/** Text stays as it is, unless it is rows of numbers. A matrix gives new rows, so that assigning it again counts. */
function parseHeights(value: unknown): Matrix | undefined {
  if (
    typeof value !== 'object' &&
    !/^\s*\[|^([-+.,e\d \t]|NaN|null)+[;\n]\s*[.\dNn-][^*/(xyt]*$/.test(`${value}`.trim())
  )
    return `${value}`.trim() || undefined;
  const { values, group } = parseMatrix(value);
  const rows = Array.from({ length: values.length / group! }, (_, row) =>
    values.slice(row * group!, (row + 1) * group!),
  );
  matrices.set(rows, { values, group });
  return rows;
}

/**
 * A lit surface with a height z for each x and y, coloured by height unless it has a `color`. It has a hole
 * where the height is missing or is not a number.
 *
 * @tag gl-surface
 */
export class GlSurface extends GlGridShape {
  /**
   * A GLSL expression of `x`, `y`, `time` and any float uniform whose name starts with `u_`; or a matrix, as
   * `<gl-heatmap>` takes; or with `data`, a column.
   */
  @attribute(parseHeights) z: Matrix | undefined;
  /** How many pieces an expression is cut into, along each side. */
  @attribute(integerIn(1, 1024), 128) segments!: number;

  /** The least, greatest and least positive height. */
  #range: number[] | undefined;

  /** Replaces the colours by height. */
  override get color(): Color {
    return super.color;
  }

  override set color(value: VectorInput) {
    const had = this.sceneNode.hasColor;
    super.color = value;
    if (had !== this.sceneNode.hasColor) this.requestUpdate();
  }

  protected override build(): void {
    const { drawing, sceneNode: node, z, segments, bounds = UNIT_BOUNDS } = this;
    const text = typeof z === 'string' ? z : undefined;
    const expression = this.attempt('expression for z', () =>
      text && !this.data ? parseExpression(text) : undefined,
    );
    const columns = this.updateGrid('z', text ?? 'z', [expression ?? z, segments], () => {
      // An expression raises a flat mesh on the GPU.
      const list = expression
        ? { values: new Uint8Array((segments + 1) ** 2), group: segments + 1 }
        : matrices.get(z as object);
      return list && matrixGrid(list, expression ? bounds : this.bounds, 0);
    });
    const { geometry } = drawing;
    // Uniforms reach the node only after this, so an expression is measured when it is first asked about.
    if (expression) this.#range = undefined;
    const range = (): number[] => (this.#range ??= measureHeights(expression!, bounds, node));
    const colorScale =
      geometry && (!node.hasColor || this.colormap)
        ? this.colorScale(columns?.[2], () => range() as [number, number])
        : undefined;
    const [x, y, height] = columns ?? [];
    this.plot = { columns: { x, y, z: height, color: height }, colorScale };
    if (geometry) {
      const ranges = this.grid!.axes.map(({ centers }) => rangeOf(centers));
      const measure = (): ReturnType<typeof boundsOfRanges> => boundsOfRanges([...ranges, range()]);
      Object.assign(geometry, expression ? { measure } : { bounds: measure() }, {
        translucent: colorScale?.translucent,
      });
      const step = [0, 1].map((axis) => (bounds[axis + 2] - bounds[axis]) / segments);
      drawing.chunks = [
        ...precisionChunks(geometry)!,
        ...(expression ? [heightChunk(expression, step)] : []),
        ...(colorScale ? [colorScale.chunk('fragment'), COLORED] : []),
      ];
    }
    super.build();
  }

  protected override makeGeometry(grid: Grid | undefined): void {
    this.#range = grid && rangeOf(grid.values);
    this.drawing.geometry = grid ? surfaceMesh(grid) : null;
  }

  /** @internal */
  override valuesAt(point: Vec3, locale?: string): [string, string | number][] {
    if (this.data || typeof this.z !== 'string') return super.valuesAt(point, locale);
    return point.map((value, axis) => ['xyz'[axis], +value.toPrecision(3)]);
  }
}
