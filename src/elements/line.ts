import type { ArrayAttribute, Geometry } from '../scene/geometry.js';
import { CAPS, JOINS, Pen, type Cap, type Join } from '../scene/plots/pen.js';
import { Polyline } from '../scene/plots/polyline.js';
import type { ShaderPart } from '../scene/shader-part.js';
import { keyword, parseBoolean } from '../values/scalars.js';
import { attribute } from './base/attribute.js';
import { GlMesh, type MeshDefaults } from './mesh.js';
import { buildGeometry, type MeshDescription } from './mesh/build-geometry.js';
import type { VertexStore } from './mesh/vertex-store.js';
import { makeStroke, parseDash, parseWidth } from './plots/stroking.js';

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

  readonly #pen = new Pen();
  readonly #polyline = new Polyline(this.#pen);

  constructor() {
    super();
    makeStroke(this.drawing);
  }

  protected override get defaults(): MeshDefaults {
    return this.closed ? CLOSED : OPEN;
  }

  protected override get shaderParts(): readonly ShaderPart[] {
    return [...this.#pen.parts, this.#polyline.part];
  }

  protected override build(): void {
    const { width, join, cap, dash = [] } = this;
    Object.assign(this.#pen, { width, join, cap, dash });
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
