import { attribute } from '../../core/dom/attribute.js';
import { listAttribute } from '../../core/dom/list-attribute.js';
import { GlShape } from '../../core/dom/shape.js';
import { MODES, type Geometry, type Mode, type Usage } from '../../core/scene/geometry.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { parseColorList } from '../../core/values/color.js';
import type { NumberArray } from '../../core/values/numbers.js';
import { integerIn, keyword } from '../../core/values/scalars.js';
import {
  buildGeometry,
  ListError,
  MAX_VERTICES,
  type ExtraAttribute,
  type MeshDescription,
} from './build-geometry.js';
import { addLowParts, isFar } from './far-data.js';
import { parseLayout, type LayoutPart } from './layout.js';
import { precisionChunks } from './precision.js';
import { VertexStore } from './vertex-store.js';

const parseCount = integerIn(0, MAX_VERTICES);

/** The values that a kind of mesh uses for attributes that are not set. */
export type MeshDefaults = Partial<Omit<MeshDescription, 'extras'>>;

const NO_DEFAULTS: MeshDefaults = {};
const NONE: readonly never[] = [];

/** The properties that go into a mesh's description. */
const DESCRIBING =
  'mode vertices components layout colors uv normals indices first count instances usage'.split(' ');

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
  #inputs: readonly unknown[] = NONE;
  /** The topic of the current error about its lists. */
  #blamed: string | undefined;

  /** Return the same object each time: all meshes that keep to it then share one geometry. */
  protected get defaults(): MeshDefaults {
    return NO_DEFAULTS;
  }

  /** What this kind of mesh adds to its program. */
  protected get shaderChunks(): readonly ShaderChunk[] {
    return NONE;
  }

  protected override build(): void {
    const { defaults, parsed, usage, shaderChunks: shaderParts } = this;
    const shape = this.drawing;
    const given = parsed
      ? DESCRIBING.filter((name) => parsed[name] !== undefined).map((name) => [name, parsed[name]])
      : NONE;
    const extras = this.resources.flatMap(
      (resource) => (resource as { providedAttribute?: ExtraAttribute }).providedAttribute ?? [],
    );
    const inputs = given.length || extras.length ? [defaults, ...given.flat(), ...extras] : [defaults];
    if (inputs.length !== this.#inputs.length || inputs.some((input, i) => input !== this.#inputs[i])) {
      this.#inputs = inputs;
      const make = (store: VertexStore): Geometry | null => {
        store.usage = usage;
        return this.makeGeometry(
          { mode: 'triangles', ...defaults, ...Object.fromEntries(given), extras },
          store,
        );
      };
      try {
        const shares = inputs.length === 1;
        if (shares && !sharedGeometries.has(defaults))
          sharedGeometries.set(defaults, make(new VertexStore()));
        shape.geometry = shares ? sharedGeometries.get(defaults)! : make((this.#store ??= new VertexStore()));
        this.#blame();
      } catch (error) {
        shape.geometry = null;
        this.#blame(error as Error);
      }
    }
    shape.chunks = precisionChunks(shape.geometry)?.concat(shaderParts) ?? shaderParts;
    super.build();
  }

  /** Runs only when the description has changed. It may throw, to refuse it. */
  protected makeGeometry(description: MeshDescription, store: VertexStore): Geometry | null {
    const { vertices } = description;
    const geometry = buildGeometry(description, store);
    // Data that comes as floats has nothing more to keep, and may be too long to look through each frame.
    if (geometry && vertices && !(vertices.values instanceof Float32Array) && isFar(geometry)) {
      addLowParts(geometry, vertices, store);
    }
    return geometry;
  }

  #blame(error?: Error): void {
    const topic = error && (error instanceof ListError ? error.attribute : 'vertices');
    if (this.#blamed && this.#blamed !== topic) this.report(this.#blamed);
    if (topic) this.report(topic, error);
    this.#blamed = topic;
  }
}
