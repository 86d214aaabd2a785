import { MODES, type Geometry, type Mode, type Usage } from '../scene/geometry.js';
import { parseColorList } from '../values/color.js';
import { parseLayout, type LayoutPart } from '../values/layout.js';
import type { NumberArray } from '../values/numbers.js';
import { integerIn, keyword } from '../values/scalars.js';
import type { GlAttribute } from './attribute.js';
import { attribute } from './base/attribute.js';
import { listAttribute, listOf } from './base/list-attribute.js';
import { GlShape } from './base/shape.js';
import { buildGeometry, MAX_VERTICES, type MeshDescription } from './mesh/build-geometry.js';
import { VertexStore } from './mesh/vertex-store.js';

const parseCount = integerIn(0, MAX_VERTICES);

/** What a kind of mesh has where its attributes are silent. */
export type MeshDefaults = Partial<Omit<MeshDescription, 'extras'>>;

const NO_DEFAULTS: MeshDefaults = {};

/** For meshes that change nothing of their defaults. */
const sharedGeometries = new WeakMap<MeshDefaults, Geometry | null>();

/**
 * Any draw call.
 *
 * @tag gl-mesh
 */
export class GlMesh extends GlShape {
  /** What the vertices make; `triangles` by default. */
  @attribute(keyword(...MODES)) mode: Mode | undefined;
  /** Positions, or interleaved parts as `layout` says. */
  @listAttribute() vertices: NumberArray | undefined;
  /** How many numbers make a vertex. By default this is taken from their grouping or the other lists. */
  @attribute(integerIn(1, 4)) components: number | undefined;
  /** Names the interleaved parts of a vertex, as in `a_Position:2 a_Color:3`. */
  @attribute(parseLayout) layout: LayoutPart[] | undefined;
  /** For each vertex a CSS colour, or three or four numbers. A `Uint8Array` runs to 255. */
  @listAttribute(parseColorList) colors: NumberArray | undefined;
  /** Two numbers for each vertex. */
  @listAttribute() uv: NumberArray | undefined;
  /** Three numbers for each vertex. */
  @listAttribute() normals: NumberArray | undefined;
  /** The vertices to draw, by their numbers from 0. */
  @listAttribute() indices: NumberArray | undefined;
  /** The first vertex or index to draw. */
  @attribute(parseCount) first: number | undefined;
  /** How many vertices or indices to draw. With it, a mesh needs no vertices. */
  @attribute(parseCount) count: number | undefined;
  /** How many times to draw it. */
  @attribute(parseCount) instances: number | undefined;
  /** The hint for its buffers. By default `static`, and `dynamic` once they are filled again. */
  @attribute(keyword('static', 'dynamic', 'stream')) usage: Usage | undefined;

  #store: VertexStore | undefined;
  /** What the geometry was built from. */
  #inputs: unknown[] | undefined;

  /** Return the same object each time: all meshes that keep to it then share one geometry. */
  protected get defaults(): MeshDefaults {
    return NO_DEFAULTS;
  }

  protected override build(): void {
    const { defaults, mode, components, layout, first, count, instances, usage } = this;
    const list = (name: string): MeshDescription['vertices'] => listOf(this, name);
    const own = {
      mode,
      components,
      layout,
      first,
      count,
      instances,
      vertices: list('vertices'),
      colors: list('colors'),
      uv: list('uv'),
      normals: list('normals'),
      indices: list('indices'),
    };
    const given = Object.entries(own).filter(([, value]) => value !== undefined);
    const extras = this.givers.flatMap((giver) => (giver as Partial<GlAttribute>).givenAttribute ?? []);
    const inputs = [defaults, ...given.flat(), ...extras, ...(usage ? [usage] : [])];
    if (
      inputs.length !== this.#inputs?.length ||
      inputs.some((input, index) => input !== this.#inputs![index])
    ) {
      this.#inputs = inputs;
      let problem: Error | undefined;
      try {
        const shared = inputs.length === 1;
        let geometry = shared ? sharedGeometries.get(defaults) : undefined;
        if (geometry === undefined) {
          const store = shared ? new VertexStore() : (this.#store ??= new VertexStore());
          store.usage = usage;
          geometry = this.makeGeometry(
            { mode: 'triangles', ...defaults, ...Object.fromEntries(given), extras },
            store,
          );
          if (shared) sharedGeometries.set(defaults, geometry);
        }
        this.node.shape!.geometry = geometry;
      } catch (error) {
        this.node.shape!.geometry = null;
        problem = error as Error;
      }
      this.report('data', problem);
    }
    super.build();
  }

  /** Runs only when the description has changed. It may throw, to refuse it. */
  protected makeGeometry(description: MeshDescription, store: VertexStore): Geometry | null {
    return buildGeometry(description, store);
  }
}
