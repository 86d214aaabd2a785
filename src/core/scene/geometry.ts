import type { GpuBuffer } from '../gl/buffer.js';
import type { Gpu } from '../gl/gpu.js';
import { DirtyRanges } from './dirty-ranges.js';
import type { SceneNode } from './node.js';
import { atLeast, type TypedArray, type Vec3 } from './types.js';

/** In the order of WebGL's own numbers for them. */
export const MODES = [
  'points',
  'lines',
  'line-loop',
  'line-strip',
  'triangles',
  'triangle-strip',
  'triangle-fan',
] as const;
export type Mode = (typeof MODES)[number];

export type Usage = 'static' | 'dynamic' | 'stream';

/** Numbers bound for one GPU buffer. Keep the object and `set` it, and the buffer is reused. */
export class VertexData {
  version = 0;
  usage: Usage | undefined;
  /** Makes its buffer, if that is no plain copy of the array. */
  declare createBuffer?: (gpu: Gpu, convert?: (array: TypedArray) => TypedArray) => GpuBuffer;
  #dirty: DirtyRanges | undefined;
  #replaced = true;

  constructor(public array: TypedArray) {}

  set(array: TypedArray): void {
    this.array = array;
    this.#replaced = true;
    this.version++;
  }

  /** Makes room for this many numbers, and keeps those that it has. */
  reserve(length: number): void {
    if (length > this.array.length) this.set(atLeast(this.array, length));
  }

  change(from: number, to: number): void {
    if (!this.#replaced) (this.#dirty ??= new DirtyRanges()).add(from, to);
    this.version++;
  }

  /** Hands out the spans that changed since the last call. Returns false, instead, if all is new. */
  takeChanges(upload: (from: number, to: number) => void, hasCopy: boolean): boolean {
    const inPlace = hasCopy && !this.#replaced && !!this.#dirty;
    this.#dirty?.take(inPlace ? upload : undefined);
    this.#replaced = false;
    return inPlace;
  }
}

/** Stride and offset count numbers, not bytes. */
export interface ArrayAttribute {
  data: VertexData;
  size: number;
  stride?: number;
  offset?: number;
  normalized?: boolean;
  divisor?: number;
}

export interface ConstantAttribute {
  data?: undefined;
  /** Four numbers for each column. */
  value: readonly number[];
}

export type Attribute = ArrayAttribute | ConstantAttribute;

/** The attributes that built-in shaders read. */
export type Role = 'position' | 'color' | 'uv' | 'normal' | 'pointSize';

export interface Box {
  min: Vec3;
  max: Vec3;
  /** The least coordinates above zero, for log scales. Needed only where there is no position to look through. */
  minPositive?: Vec3;
}

export interface Bounds extends Box {
  center: Vec3;
  radius: number;
}

/** One draw call's vertices. Replace the object to change it; shapes that share one are instanced. */
export interface Geometry {
  mode: Mode;
  /** By role, by the name in the author's shader, or by the name of a chunk's `gle_` input less that prefix. */
  attributes: Record<string, Attribute | undefined>;
  vertexCount: number;
  indices?: VertexData;
  first: number;
  count: number;
  instances?: number;
  /** Set where each instance is a quad that stands for a point. */
  pointSprites?: boolean;
  /** Whether no part of it can shade another. */
  convex?: boolean;
  /** Asks for a draw call and buffers of its own. */
  unbatched?: boolean;
  /** Whether any vertex colour has an alpha below 1. It is `faint` if most are below `FAINT_ALPHA`. */
  translucent?: boolean | 'faint';
  /** For vertices that a shader makes: finds their box as a node has it now. */
  measure?(node: SceneNode): Box;
  /** Filled in by `boundsOf`, unless the maker knows better. */
  bounds?: Bounds;
}

/** One number of one vertex, as a shader would see it. */
export function readComponent(attribute: Attribute, vertex: number, component: number): number {
  if (!attribute.data) return attribute.value[component];
  const { data, size, stride = size, offset = 0 } = attribute;
  if (component >= size) return component === 3 ? 1 : 0;
  const { array } = data;
  const value = array[offset + vertex * stride + component];
  if (!attribute.normalized || array instanceof Float32Array) return value;
  const signed = array instanceof Int8Array || array instanceof Int16Array || array instanceof Int32Array;
  return Math.max(-1, value / (2 ** (8 * array.BYTES_PER_ELEMENT - +signed) - 1));
}

/** The box and sphere round the vertices that are numbers. */
export function boundsOf(geometry: Geometry): Bounds {
  if (geometry.bounds) return geometry.bounds;
  const { position } = geometry.attributes;
  const min: Vec3 = [0, 0, 0];
  const max: Vec3 = [0, 0, 0];
  for (let axis = 0; position && axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    // Nearly all positions are plain numbers in an array, and a model has millions of them.
    const plain = position.data && !position.normalized && axis < position.size ? position : undefined;
    const { data, size = 0, stride = size, offset = 0 } = plain ?? {};
    for (let vertex = 0; vertex < geometry.vertexCount; vertex++) {
      const value = data
        ? data.array[offset + vertex * stride + axis]
        : readComponent(position, vertex, axis);
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (low <= high) [min[axis], max[axis]] = [low, high];
  }
  return (geometry.bounds = boundsBetween({ min, max })!);
}

/** Undefined for a box that is empty. */
export function boundsBetween({ min, max }: Box): Bounds | undefined {
  if (!(min[0] <= max[0])) return undefined;
  const center = min.map((low, axis) => (low + max[axis]) / 2) as Vec3;
  return { min, max, center, radius: Math.hypot(...max.map((high, axis) => high - center[axis])) };
}
