import { readComponent, type Geometry } from '../../core/scene/geometry.js';
import { CAPS, JOINS, StrokeStyle, type Cap, type Join } from './stroke-style.js';
import { SeriesLine } from './series-line.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { keyword, parseBoolean } from '../../core/values/scalars.js';
import { attribute } from '../../core/dom/attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlPlot, selections } from '../shapes/plot.js';
import { buildGeometry, type MeshDescription } from '../shapes/build-geometry.js';
import type { VertexStore } from '../shapes/vertex-store.js';
import { makeStroke, parseDash, parseWidth } from './stroking.js';

/** As many as fit the smallest textures in use, with a colour each. */
const MAX_LINE_VERTICES = 5_000_000;

const WIDEST_BY_DEFAULT = 12;

const OPEN: MeshDefaults = { mode: 'line-strip' };
const CLOSED: MeshDefaults = { mode: 'line-loop' };

/**
 * A line through its vertices, of the same width on every GPU. A vertex that is NaN leaves a gap.
 *
 * @tag gl-line
 */
export class GlLine extends GlPlot {
  /** In CSS pixels. With `size-by`, the greatest, and 12 by default. */
  @attribute(parseWidth, 1) width!: number;
  /** Joins the last vertex to the first. */
  @attribute(parseBoolean, false) closed!: boolean;
  /** The shape of corners: `round`, `miter` or `bevel`. */
  @attribute(keyword(...JOINS), 'round') join!: Join;
  /** The shape of ends: `butt`, `round` or `square`. */
  @attribute(keyword(...CAPS), 'butt') cap!: Cap;
  /** The lengths of dashes and gaps in turn, in CSS pixels. */
  @attribute(parseDash) dash: number[] | undefined;

  /** @internal */
  override readonly drawsLine = true;

  readonly #strokeStyle = new StrokeStyle();
  readonly #line = new SeriesLine(this.#strokeStyle);

  constructor() {
    super();
    makeStroke(this.drawing, () => selections.has(this.source!));
  }

  /** @internal */
  override get pixelWidth(): number {
    return this.plot?.values[1]
      ? ((this.parsed!.width as number | undefined) ?? WIDEST_BY_DEFAULT)
      : this.width;
  }

  // A new object has the geometry made again.
  protected override get defaults(): MeshDefaults {
    if (this.data) return {};
    return this.closed ? CLOSED : OPEN;
  }

  protected override get shaderChunks(): readonly ShaderChunk[] {
    return this.withPlotChunks([...this.#strokeStyle.chunks, this.#line.chunk]);
  }

  protected override build(): void {
    const { width, join, cap, dash = [] } = this;
    Object.assign(this.#strokeStyle, { width, join, cap, dash });
    super.build();
  }

  protected override makeGeometry(description: MeshDescription, store: VertexStore): Geometry | null {
    const { plot, closed } = this;
    if (plot) {
      const { series, table, values, geometry } = plot;
      const ink = values.some(Boolean)
        ? (slot: number, part: number) => values[part]?.array[slot] ?? 0
        : undefined;
      const stroke = this.#line.set({
        series,
        rows: table,
        closed,
        ink,
        inkKey: values,
        tapers: !!values[1],
      });
      return Object.assign(stroke, { translucent: geometry.translucent, columns: geometry.columns });
    }
    const mesh = !this.data && description.vertices && buildGeometry(description, store);
    if (!mesh) return null;
    const { first, count, indices, translucent, attributes } = mesh;
    if (count > MAX_LINE_VERTICES)
      throw new Error(`it has more than the limit of ${MAX_LINE_VERTICES} vertices`);
    this.keepVertices(mesh, description.vertices!);
    const { color } = attributes;
    const geometry = this.#line.set({
      series: this.series,
      rows: { first: 0, length: mesh.vertexCount },
      closed,
      route: indices?.array.subarray(first, first + count),
      ink: color && ((vertex, part) => readComponent(color, vertex, part)),
    });
    // Vertex colours make the default colour white.
    if (color) geometry.attributes.color = { value: [1, 1, 1, 1] };
    return Object.assign(geometry, { translucent });
  }
}
