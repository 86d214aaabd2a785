import type { Geometry } from '../scene/geometry.js';
import { ONE_SIZE, ROUND, SIZED, USER_SIZE } from '../scene/plots/dots.js';
import { SOFT_EDGE } from '../scene/plots/edge.js';
import { POINT_QUADS, POINT_QUADS_HEADER, toPointQuads } from '../scene/plots/point-quads.js';
import type { ShaderPart } from '../scene/shader-part.js';
import { colorOf } from '../scene/shape.js';
import type { NumberArray, NumberList } from '../values/numbers.js';
import { keyword, numberIn } from '../values/scalars.js';
import { attribute } from './base/attribute.js';
import { listAttribute, listOf } from './base/list-attribute.js';
import { GlMesh, type MeshDefaults } from './mesh.js';
import { buildGeometry, type MeshDescription } from './mesh/build-geometry.js';
import { addLowParts } from './mesh/far-data.js';
import type { VertexStore } from './mesh/vertex-store.js';

const PARTS = { round: [SIZED, SOFT_EDGE, ROUND], square: [SIZED] };
const QUAD_PARTS = {
  round: [POINT_QUADS_HEADER, ...PARTS.round, POINT_QUADS],
  square: [POINT_QUADS_HEADER, ...PARTS.square, POINT_QUADS],
};

/**
 * A dot at each vertex, of the same size on every screen. A vertex that is NaN is left out.
 *
 * @tag gl-points
 */
export class GlPoints extends GlMesh {
  /** The width of each point, in CSS pixels. */
  @attribute(numberIn(0, Infinity), 4) size!: number;
  /** A width for each point, in place of `size`. */
  @listAttribute() sizes: NumberArray | undefined;
  /** `round` or `square`. */
  @attribute(keyword('round', 'square'), 'round') shape!: 'round' | 'square';

  #defaults: MeshDefaults = {};
  #sizes: NumberList | undefined;
  readonly #size = { value: [0, 0, 0, 1] };
  /** The largest of `sizes`, or 0. */
  #largest = 0;
  /** Whether a point is larger than the GPU draws them. */
  #asQuads = false;

  constructor() {
    super();
    this.drawing.dress = (dressing, node) => {
      const { geometry, opacity, softEdges } = this.drawing;
      const plain = !softEdges && !dressing.vertex && !dressing.fragment && !dressing.textures.length;
      // Solid squares look the same without blending, which is quicker.
      if (plain && !geometry!.translucent && colorOf(node)[3] * opacity === 1) dressing.blend = 'none';
      if (plain && this.size && geometry!.attributes.pointSize === this.#size)
        dressing.parts = dressing.parts.map((part) => (part === SIZED ? ONE_SIZE : part));
      if (/gl_PointSize\s*=/.test(dressing.vertex?.code ?? ''))
        dressing.parts = [USER_SIZE, ...dressing.parts];
    };
  }

  // A new object has the geometry made again.
  protected override get defaults(): MeshDefaults {
    const sizes = listOf(this, 'sizes');
    if (sizes !== this.#sizes) {
      [this.#sizes, this.#defaults, this.#largest] = [sizes, {}, 0];
      for (const size of sizes?.values ?? []) if (size > this.#largest) this.#largest = size;
    }
    if (this.#asQuads !== this.#needsQuads) [this.#asQuads, this.#defaults] = [!this.#asQuads, {}];
    return this.#defaults;
  }

  get #needsQuads(): boolean {
    const { pixelRatio, maxPointSize } = this.scene!.stage;
    return (this.#largest || this.size) * pixelRatio + 1 > maxPointSize;
  }

  protected override get shaderParts(): readonly ShaderPart[] {
    return this.#asQuads ? QUAD_PARTS[this.shape] : PARTS[this.shape];
  }

  protected override build(): void {
    this.#size.value[0] = this.size;
    this.drawing.softEdges = this.shape === 'round';
    // The GPU and the pixel ratio are known only as a frame begins.
    this.follow('point size', true, (task) => {
      const { tickers } = this.scene!.stage;
      const check = (): boolean => {
        if (this.#asQuads !== this.#needsQuads) this.requestUpdate();
        return false;
      };
      tickers.add(check);
      task.onStop(() => tickers.delete(check));
    });
    super.build();
  }

  protected override makeGeometry(description: MeshDescription, store: VertexStore): Geometry | null {
    const sizes = this.#sizes;
    const extras = [...description.extras];
    if (sizes?.values.length) extras.push({ name: 'sizes', size: 1, data: store.take('sizes', sizes) });
    const geometry = buildGeometry({ ...description, mode: 'points', extras }, store);
    if (geometry) {
      geometry.attributes.pointSize ??= geometry.attributes.sizes ?? this.#size;
      if (description.vertices) addLowParts(geometry, description.vertices, store);
    }
    return geometry && this.#asQuads ? toPointQuads(geometry) : geometry;
  }
}
