import { attribute } from '../../core/dom/attribute.js';
import { listAttribute, listOf } from '../../core/dom/list-attribute.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { dataTexture, TextureSource } from '../../core/scene/texture-source.js';
import type { NumberArray } from '../../core/values/numbers.js';
import { parseText } from '../../core/values/scalars.js';
import { unpadded } from '../scales/extent.js';
import { addLowParts } from '../shapes/far-data.js';
import { EMPTY } from '../shapes/plot.js';
import { precisionChunks } from '../shapes/precision.js';
import { VertexStore } from '../shapes/vertex-store.js';
import { boundsOfRanges, GlGridShape, parseMatrix } from './grid-shape.js';
import { matrixGrid, rangeOf, type Grid } from './grid.js';

const TEXTURE_WIDTH = 2048;
const CORNERS = { values: [0, 0, 1, 0, 0, 1, 1, 1] };

/** One quad serves any number of cells: each pixel looks for its cell among the edges, which are shares of the quad. */
const CELLS = /* glsl */ `
  uniform sampler2D gle_cells, gle_edges;
  uniform ivec2 gle_cellCounts;
  float gle_number(sampler2D list, int at) {
    int texel = at >> 2;
    return texelFetch(list, ivec2(texel % ${TEXTURE_WIDTH}, texel / ${TEXTURE_WIDTH}), 0)[at & 3];
  }
  int gle_cellAt(float share, int first, int count) {
    // The first guess is right if the cells are even.
    int low = 0, high = count - 1, at = clamp(int(share * float(count)), low, high);
    for (; low < high; at = (low + high) / 2) {
      if (share < gle_number(gle_edges, first + at)) high = at - 1;
      else if (share >= gle_number(gle_edges, first + at + 1)) low = at + 1;
      else break;
    }
    return max(at, low);
  }`;

const SHADE = /* glsl */ `
  ivec2 gle_cell = ivec2(gle_cellAt(uv.x, 0, gle_cellCounts.x), gle_cellAt(uv.y, gle_cellCounts.x + 1, gle_cellCounts.y));
  float gle_value = gle_number(gle_cells, gle_cell.y * gle_cellCounts.x + gle_cell.x);
  if (gle_value < ${(EMPTY / 2).toExponential(1)}) discard;
  color = gle_mapColor(gle_value) * vec4(1, 1, 1, color.a);`;

/** Puts numbers in a texture, four to a texel, less an origin. */
function fill(source: TextureSource, numbers: ArrayLike<number>, origin = 0): void {
  const width = Math.min(TEXTURE_WIDTH, Math.ceil(numbers.length / 4));
  const height = Math.ceil(numbers.length / 4 / width);
  const texels = new Float32Array(4 * width * height);
  for (let i = 0; i < numbers.length; i++) texels[i] = isNaN(numbers[i]) ? EMPTY : numbers[i] - origin;
  source.set([texels], width, height);
}

/**
 * A grid of cells, each in the colour of its value. A cell with no value is a hole.
 *
 * @tag gl-heatmap
 */
export class GlHeatmap extends GlGridShape {
  /** Rows of numbers, from the least y to the greatest: nested arrays, or text with `;` or a line between rows. */
  @listAttribute(parseMatrix) values: NumberArray | undefined;
  /** The column that gives colours. By default, the one named value. */
  @attribute(parseText, 'value') colorBy!: string;

  readonly #store = new VertexStore();
  readonly #cells = dataTexture(new TextureSource());
  readonly #edges = dataTexture(new TextureSource());
  #range = [0, 0];

  readonly #chunk: ShaderChunk = {
    fragmentHeader: `#ifndef GLE_USER_FRAGMENT\n${CELLS}\n#endif`,
    shade: SHADE,
    uniforms: {
      gle_cells: () => this.#cells,
      gle_edges: () => this.#edges,
      gle_cellCounts: () => this.grid!.axes.map(({ centers }) => centers.length),
    },
  };

  constructor() {
    super();
    unpadded.add(this.drawing);
    this.drawing.onBeforeCompile = (_, node) => this.#place(node);
  }

  protected override build(): void {
    const { drawing } = this;
    const matrix = listOf(this, 'values');
    const [x, y, color] =
      this.updateGrid(
        'color-by',
        this.colorBy,
        [matrix],
        () => matrix && matrixGrid(matrix, this.bounds, 1),
      ) ?? [];
    const [min, max] = this.#range;
    const colorScale = this.grid && this.colorScale(color, () => [min, max]);
    this.plot = colorScale && { columns: { x, y, color }, colorScale };
    if (!colorScale) drawing.geometry = null;
    else {
      Object.assign(drawing.geometry!, { columns: [x, y], translucent: colorScale.translucent });
      drawing.chunks = [
        ...precisionChunks(drawing.geometry)!,
        colorScale.chunk('fragment', min),
        this.#chunk,
      ];
    }
    super.build();
  }

  protected override makeGeometry(grid: Grid | undefined): void {
    if (!grid) return;
    this.#range = rangeOf(grid.values);
    fill(this.#cells.source!, grid.values, this.#range[0]);
    this.drawing.geometry = {
      mode: 'triangle-strip',
      attributes: { uv: { data: this.#store.take('uv', CORNERS), size: 2 } },
      vertexCount: 4,
      first: 0,
      count: 4,
      bounds: boundsOfRanges([...grid.axes.map(({ edges }) => rangeOf(edges)), [0, 0, 0]]),
    };
    this.#place(this.sceneNode);
  }

  /** The quad is flat in scaled space, so the shares of it at which cells meet depend on the camera's scales. */
  #place({ pass }: SceneNode): void {
    const ends: number[][] = [];
    const shares = this.grid!.axes.flatMap(({ edges }, axis) => {
      const log = pass?.scales?.axes[axis].log;
      const floor = log && rangeOf(edges)[2] / 3;
      const drawn = floor ? edges.map((edge) => Math.max(edge, floor)) : edges;
      const scaled = log ? drawn.map(Math.log) : drawn;
      ends.push([drawn[0], drawn.at(-1)!]);
      return scaled.map((edge) => (edge - scaled[0]) / (scaled.at(-1)! - scaled[0]));
    });
    fill(this.#edges.source!, shares);
    const vertices = { values: CORNERS.values.map((end, at) => ends[at % 2][end]) };
    const geometry = this.drawing.geometry!;
    geometry.attributes.position = { data: this.#store.take('vertices', vertices), size: 2 };
    addLowParts(geometry, vertices, this.#store);
  }
}
