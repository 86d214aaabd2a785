import type { ArrayAttribute, Geometry } from '../../core/scene/geometry.js';
import { CAPS, JOINS, StrokeStyle, type Cap, type Join } from './stroke-style.js';
import { Polyline } from './polyline.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { keyword, parseBoolean } from '../../core/values/scalars.js';
import { attribute } from '../../core/dom/attribute.js';
import { GlMesh, type MeshDefaults } from '../shapes/gl-mesh.js';
import { buildGeometry, type MeshDescription } from '../shapes/build-geometry.js';
import type { VertexStore } from '../shapes/vertex-store.js';
import { makeStroke, parseDash, parseWidth } from './stroking.js';

/** As many as fit the smallest textures in use, with a colour each. */
const MAX_LINE_VERTICES = 5_000_000;

const OPEN: MeshDefaults = { mode: 'line-strip' };
const CLOSED: MeshDefaults = { mode: 'line-loop' };

/**
 * A line through its vertices, of the same width on every GPU. A vertex that is NaN leaves a gap.
 *
 * @tag gl-line
 */
export class GlLine extends GlMesh {
  /** In CSS pixels. */
  @attribute(parseWidth, 1) width!: number;
  /** Joins the last vertex to the first. */
  @attribute(parseBoolean, false) closed!: boolean;
  /** The shape of corners: `round`, `miter` or `bevel`. */
  @attribute(keyword(...JOINS), 'round') join!: Join;
  /** The shape of ends: `butt`, `round` or `square`. */
  @attribute(keyword(...CAPS), 'butt') cap!: Cap;
  /** The lengths of dashes and gaps in turn, in CSS pixels. */
  @attribute(parseDash) dash: number[] | undefined;

  readonly #strokeStyle = new StrokeStyle();
  readonly #polyline = new Polyline(this.#strokeStyle);

  constructor() {
    super();
    makeStroke(this.drawing);
  }

  protected override get defaults(): MeshDefaults {
    return this.closed ? CLOSED : OPEN;
  }

  protected override get shaderChunks(): readonly ShaderChunk[] {
    return [...this.#strokeStyle.chunks, this.#polyline.chunk];
  }

  protected override build(): void {
    const { width, join, cap, dash = [] } = this;
    Object.assign(this.#strokeStyle, { width, join, cap, dash });
    super.build();
  }

  protected override makeGeometry(description: MeshDescription, store: VertexStore): Geometry | null {
    const mesh = description.vertices && buildGeometry(description, store);
    if (!mesh) return null;
    const { first, count, indices, translucent, attributes } = mesh;
    if (count > MAX_LINE_VERTICES)
      throw new Error(`it has more than the limit of ${MAX_LINE_VERTICES} vertices`);
    // The mesh's own positions have been rounded to floats.
    const { size, stride, offset } = attributes.position as Required<ArrayAttribute>;
    const { values } = description.vertices!;
    const points = size < stride ? values.filter((_, i) => (i - offset + stride) % stride < size) : values;
    const route = new Uint32Array(count).map((_, i) => indices?.array[first + i] ?? first + i);
    const geometry = this.#polyline.set([{ points, route, closed: this.closed }], size, attributes.color);
    // Vertex colours make the default colour white.
    if (attributes.color) geometry.attributes.color = { value: [1, 1, 1, 1] };
    return { ...geometry, translucent };
  }
}
