import type { Geometry } from '../../core/scene/geometry.js';
import { BLENDED_ROUND, ONE_SIZE, ROUND, SIZED, USER_SIZE } from './point-chunks.js';
import { SOFT_EDGE } from '../shapes/soft-edge.js';
import { POINT_QUADS, POINT_QUADS_HEADER, toPointQuads } from './point-quads.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { NumberArray, NumberList } from '../../core/values/numbers.js';
import { keyword, numberIn } from '../../core/values/scalars.js';
import { attribute } from '../../core/dom/attribute.js';
import { listAttribute, listOf } from '../../core/dom/list-attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlPlot, selections } from '../shapes/plot.js';
import { buildGeometry, type MeshDescription } from '../shapes/build-geometry.js';
import { addLowParts } from '../shapes/far-data.js';
import type { VertexStore } from '../shapes/vertex-store.js';

const LARGEST_BY_DEFAULT = 24;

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
export class GlPoints extends GlPlot {
  /** The width of each point, in CSS pixels. With `size-by`, that of the largest, and 24 by default. */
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
    this.drawing.hasFaces = false;
    this.drawing.onBeforeCompile = (draft, node) => {
      const { geometry, transparency } = this.drawing;
      const plain =
        transparency === 'none' &&
        !selections.has(this.source!) &&
        !draft.vertex &&
        !draft.fragment &&
        !draft.textures.length;
      // Solid squares look the same without blending, which is quicker.
      if (plain && !geometry!.translucent && node.alpha === 1) draft.blend = 'none';
      if (plain && this.size && geometry!.attributes.pointSize === this.#size)
        draft.chunks = draft.chunks.map((part) => (part === SIZED ? ONE_SIZE : part));
      const { blend = 'normal', depthTest = node.pass!.camera?.depth, depthWrite } = this.drawing.state;
      const leavesNoMark = /normal|add/.test(blend) && !depthTest && !depthWrite && !node.state;
      if (transparency === 'edges' && leavesNoMark && !draft.fragment)
        draft.chunks = [BLENDED_ROUND, ...draft.chunks];
      if (/gl_PointSize\s*=/.test(draft.vertex?.code ?? '')) draft.chunks = [USER_SIZE, ...draft.chunks];
    };
  }

  /** @internal */
  override get pixelWidth(): number {
    return this.plot?.values[1]
      ? ((this.parsed!.size as number | undefined) ?? LARGEST_BY_DEFAULT)
      : this.#largest || this.size;
  }

  // A new object has the geometry made again.
  protected override get defaults(): MeshDefaults {
    const sizes = this.data ? undefined : listOf(this, 'sizes');
    if (sizes !== this.#sizes) {
      [this.#sizes, this.#defaults, this.#largest] = [sizes, {}, 0];
      for (const size of sizes?.values ?? []) if (size > this.#largest) this.#largest = size;
    }
    if (this.#asQuads !== this.#needsQuads) [this.#asQuads, this.#defaults] = [!this.#asQuads, {}];
    return this.data ? {} : this.#defaults;
  }

  get #needsQuads(): boolean {
    const { pixelRatio, maxPointSize } = this.scene!.graph;
    return this.pixelWidth * pixelRatio + 1 > maxPointSize;
  }

  protected override get shaderChunks(): readonly ShaderChunk[] {
    return this.withPlotChunks((this.#asQuads ? QUAD_PARTS : PARTS)[this.shape]);
  }

  protected override build(): void {
    this.#size.value[0] = this.size;
    this.drawing.transparency = this.shape === 'round' ? 'edges' : 'none';
    // The GPU and the pixel ratio are known only as a frame begins.
    this.follow('point size', true, (task) => {
      const { tickers } = this.scene!.graph;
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
    const geometry = this.data
      ? (this.plot?.geometry ?? null)
      : buildGeometry({ ...description, mode: 'points', extras }, store);
    if (geometry) {
      geometry.attributes.pointSize ??= geometry.attributes.sizes ?? this.#size;
      if (description.vertices && !this.data) {
        addLowParts(geometry, description.vertices, store);
        this.keepVertices(geometry, description.vertices);
      }
    }
    return geometry && this.#asQuads ? toPointQuads(geometry) : geometry;
  }
}
