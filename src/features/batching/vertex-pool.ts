import { readComponent, VertexData, type Geometry, type Mode } from '../../core/scene/geometry.js';
import type { TypedArray } from '../../core/scene/types.js';

/** Above this, instances of one copy beat a copy for each shape. */
const MAX_MERGED_VERTICES = 72;
const MAX_MERGED_INDICES = 256;

const STRIDE = 16;
/** Each attribute's offset and size within a vertex. */
const LAYOUT = {
  position: [0, 3],
  row: [3, 1],
  color: [4, 4],
  uv: [8, 2],
  mapIndex: [10, 1],
  pointSize: [11, 1],
  normal: [12, 3],
  /** The number of the shape's first vertex, from which picking counts its points. */
  poolStart: [15, 1],
} as const;

export const primitiveOf = (mode: Mode): Mode =>
  mode[0] === 'p' ? 'points' : mode[0] === 'l' ? 'lines' : 'triangles';

export function canMerge({ attributes, vertexCount, count, mode }: Geometry, textured: boolean): boolean {
  const { position } = attributes;
  if (!position?.data || position.size > 3 || (textured && mode === 'points')) return false;
  return vertexCount <= MAX_MERGED_VERTICES && count <= MAX_MERGED_INDICES;
}

/** Strips, fans and loops as separate primitives, which can follow those of any other shape. */
function listPrimitives({ mode, indices, first, count }: Geometry): number[] {
  const list: number[] = [];
  const add = (...corners: number[]): void => {
    for (const corner of corners) list.push(indices ? indices.array[first + corner] : first + corner);
  };
  for (let i = 0; i < count; i++) {
    if (mode === 'points') add(i);
    else if (i < 1) continue;
    else if (mode[0] === 'l') {
      if (mode !== 'lines' || i % 2) add(i - 1, i);
    } else if (i < 2) continue;
    else if (mode === 'triangle-fan') add(0, i - 1, i);
    else if (mode === 'triangle-strip') add(i - 2 + (i % 2), i - 1 - (i % 2), i);
    else if (i % 3 === 2) add(i - 2, i - 1, i);
  }
  if (mode === 'line-loop' && count > 1) add(count - 1, 0);
  return list;
}

/** Writes what a geometry has to say of its vertices, in the pool's layout. */
function copyVertices({ attributes, vertexCount }: Geometry, array: TypedArray, at: number): void {
  const { position, color, uv, normal, pointSize } = attributes;
  for (let vertex = 0; vertex < vertexCount; vertex++, at += STRIDE) {
    for (let i = 0; i < 3; i++) array[at + i] = readComponent(position!, vertex, i);
    for (let i = 0; i < 4; i++) array[at + 4 + i] = color ? readComponent(color, vertex, i) : 1;
    for (let i = 0; i < 2; i++) array[at + 8 + i] = uv ? readComponent(uv, vertex, i) : array[at + i] + 0.5;
    array[at + 11] = pointSize ? readComponent(pointSize, vertex, 0) : 1;
    for (let i = 0; i < 3; i++) array[at + 12 + i] = normal ? readComponent(normal, vertex, i) : +(i === 2);
  }
}

const primitiveLists = new WeakMap<Geometry, number[]>();

/** One shape's vertices in the pool. */
export interface Span {
  start: number;
  geometry: Geometry;
  mapIndex: number;
  /** From `start`. */
  indices: number[];
}

/**
 * The vertices of all small shapes in one buffer, each marked with its shape's row. They stay where they
 * are put: the order of drawing is a matter of indices alone.
 */
export class VertexPool {
  readonly attributes: Geometry['attributes'] = {};
  readonly #data = new VertexData(new Float32Array(STRIDE * 256));
  readonly #spans: (Span | undefined)[] = [];
  /** Starts of unused spans, by their length. */
  readonly #gaps: number[][] = [];
  #end = 0;
  #lastWritten: Span | undefined;

  constructor() {
    for (const [name, [offset, size]] of Object.entries(LAYOUT)) {
      this.attributes[name] = { data: this.#data, size, stride: STRIDE, offset };
    }
  }

  place(row: number, geometry: Geometry, mapIndex: number): Span {
    let span = this.#spans[row];
    if (span?.geometry === geometry && span.mapIndex === mapIndex) return span;
    this.free(row);
    let indices = primitiveLists.get(geometry);
    if (!indices) primitiveLists.set(geometry, (indices = listPrimitives(geometry)));
    const start = this.#gaps[geometry.vertexCount]?.pop() ?? this.#extend(geometry.vertexCount);
    while (this.#spans.length < row) this.#spans.push(undefined);
    this.#spans[row] = span = { start, geometry, mapIndex, indices };
    this.#write(row, span);
    return span;
  }

  free(row: number): void {
    const span = this.#spans[row];
    if (!span) return;
    (this.#gaps[span.geometry.vertexCount] ??= []).push(span.start);
    this.#spans[row] = this.#lastWritten = undefined;
  }

  #extend(vertices: number): number {
    this.#data.reserve((this.#end += vertices) * STRIDE);
    return this.#end - vertices;
  }

  #write(row: number, span: Span): void {
    const { array } = this.#data;
    const { start, geometry, mapIndex } = span;
    const last = this.#lastWritten;
    const length = geometry.vertexCount * STRIDE;
    const from = start * STRIDE;
    // Shapes of one kind tend to come together.
    if (last?.geometry === geometry)
      array.copyWithin(from, last.start * STRIDE, last.start * STRIDE + length);
    else copyVertices(geometry, array, from);
    for (let at = from; at < from + length; at += STRIDE) {
      array[at + 3] = row;
      array[at + 10] = mapIndex;
      array[at + 15] = start;
    }
    this.#lastWritten = span;
    this.#data.change(from, from + length);
  }
}
