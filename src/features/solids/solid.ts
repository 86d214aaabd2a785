import type { Geometry } from '../../core/scene/geometry.js';
import type { MeshBuilder } from './geometries.js';
import { integerIn, numberIn } from '../../core/values/scalars.js';
import { GlMesh, type MeshDefaults } from '../shapes/gl-mesh.js';
import type { MeshDescription } from '../shapes/build-geometry.js';
import type { VertexStore } from '../shapes/vertex-store.js';

const MAX_SEGMENTS = 512;

export const parseLength = /* @__PURE__ */ numberIn(0, Infinity);
export const parseFlatSegments = /* @__PURE__ */ integerIn(1, MAX_SEGMENTS);
export const parseRoundSegments = /* @__PURE__ */ integerIn(3, MAX_SEGMENTS);

/** Equal solids share their defaults, and so their geometry, for as long as any of them is alive. */
const shared = new Map<string, WeakRef<MeshDefaults>>();
const forgetting = /* @__PURE__ */ new FinalizationRegistry<string>(
  (key) => shared.get(key)?.deref() ?? shared.delete(key),
);

/** A mesh whose vertices, normals, uv and indices follow from a few numbers. */
export class GlSolid extends GlMesh {
  /** Whether no part of it can shade another. */
  protected readonly convex: boolean = true;
  #held: MeshDefaults | undefined;

  protected generate<Sizes extends number[]>(
    make: (...sizes: Sizes) => MeshBuilder,
    ...sizes: Sizes
  ): MeshDefaults {
    const key = this.localName + sizes.join();
    this.#held = shared.get(key)?.deref();
    if (!this.#held) {
      const { vertices, normals, uv, indices } = make(...sizes);
      this.#held = {
        vertices: { values: vertices, group: 3 },
        normals: { values: normals },
        uv: { values: uv },
        indices: { values: indices },
      };
      shared.set(key, new WeakRef(this.#held));
      forgetting.register(this.#held, key);
    }
    return this.#held;
  }

  protected override makeGeometry(description: MeshDescription, store: VertexStore): Geometry | null {
    const geometry = super.makeGeometry(description, store);
    if (geometry && this.convex && !this.vertices) geometry.convex = true;
    return geometry;
  }
}
