import { roleOf } from '../../core/render/roles.js';
import {
  readComponent,
  type ArrayAttribute,
  type Attribute,
  type Geometry,
  type Mode,
} from '../../core/scene/geometry.js';
import { FAINT_ALPHA } from '../../core/scene/instance-data.js';
import type { TypedArray } from '../../core/scene/types.js';
import type { LayoutPart } from './layout.js';
import type { NumberArray, NumberList } from '../../core/values/numbers.js';
import { toFloats, type VertexStore } from './vertex-store.js';

/** The most vertices that one shape may draw, all its instances counted. */
export const MAX_VERTICES = 50_000_000;
/** In 16 bits, this index would restart the primitive. */
const RESTART_INDEX = 65_535;

/** A vertex attribute from a `<gl-attribute>`, whose size may be still to infer. */
export type ExtraAttribute = { name: string } & (
  { value: number[]; data?: undefined } | (Omit<ArrayAttribute, 'size'> & { size?: number })
);

export interface MeshDescription {
  mode: Mode;
  vertices?: NumberList;
  components?: number;
  layout?: LayoutPart[];
  colors?: NumberList;
  uv?: NumberList;
  normals?: NumberList;
  indices?: NumberList;
  first?: number;
  count?: number;
  instances?: number;
  /** How many vertices this kind of shape usually has. */
  usualCount?: number;
  extras: readonly ExtraAttribute[];
}

/** An error about lists that disagree, with the attribute at fault. */
export class ListError extends Error {
  constructor(
    readonly attribute: string,
    message: string,
  ) {
    super(message);
  }
}

function largestIndex(indices: NumberArray): number {
  let largest = -1;
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i];
    if (!(index >= 0) || index % 1)
      throw new ListError('indices', `indices must be whole numbers from 0, not ${index}`);
    if (index > largest) largest = index;
  }
  return largest;
}

const toShortIndices = (values: NumberArray): TypedArray =>
  values instanceof Uint16Array ? values : new Uint16Array(values);
const toLongIndices = (values: NumberArray): TypedArray =>
  values instanceof Uint32Array ? values : new Uint32Array(values);

function toColors(values: NumberArray): TypedArray {
  if (values instanceof Uint8ClampedArray)
    return new Uint8Array(values.buffer, values.byteOffset, values.length);
  return values instanceof Uint8Array ? values : toFloats(values);
}

/** How many numbers make a vertex. */
function inferComponents(
  mesh: MeshDescription,
  { values: { length }, group }: NumberList,
  lastIndex: number,
): number {
  const { mode, components, layout, usualCount, normals, uv, colors, extras } = mesh;
  if (layout?.length) return layout.reduce((sum, { size }) => sum + size, 0);
  if (components) return components;
  if (group && group >= 2 && group <= 4) return group;
  const counts = [
    usualCount,
    normals && normals.values.length / 3,
    uv && uv.values.length / 2,
    lastIndex + 1,
    colors?.group && colors.values.length / colors.group,
    ...extras.map(
      (extra) => extra.data && !extra.divisor && extra.size && extra.data.array.length / extra.size,
    ),
  ];
  // A list that is too short must not pass for a hint, and leave too few vertices to draw anything.
  const fewest = mode.startsWith('triangle') ? 3 : mode === 'points' ? 1 : 2;
  const sizes = counts.map((count) => (count && count >= fewest ? length / count : NaN));
  return sizes.find((size) => size === 2 || size === 3) ?? (length === 3 ? 3 : 2);
}

/** Checks that a list has a value for each vertex, and returns how many numbers that value has. */
function sizeFor(name: string, length: number, sizes: readonly number[], vertexCount: number): number {
  const size = sizes.find((candidate) => candidate * vertexCount === length);
  if (size) return size;
  const needed = sizes.map((candidate) => candidate * vertexCount).join(' or ');
  throw new ListError(name, `${name} has ${length} numbers, but ${vertexCount} vertices need ${needed}`);
}

function colorSize({ values: { length }, group }: NumberList, vertexCount: number): number {
  // Three colours of four numbers must not pass for four of three.
  const fits = length === 4 * vertexCount || (group !== 4 && length === 3 * vertexCount);
  if (fits || (group !== 3 && group !== 4)) return sizeFor('colors', length, [3, 4], vertexCount);
  const given = length === group ? 'is 1 color' : `are ${length / group} colors`;
  throw new ListError(
    'colors',
    `there ${given} for ${vertexCount} vertices: give one for each, or set color for them all`,
  );
}

function addVertices(
  mesh: MeshDescription,
  store: VertexStore,
  attributes: Geometry['attributes'],
  lastIndex: number,
): number {
  const vertices = mesh.vertices!;
  const { length } = vertices.values;
  const stride = inferComponents(mesh, vertices, lastIndex);
  if (length % stride)
    throw new ListError(
      'vertices',
      `vertices has ${length} numbers, which do not make vertices of ${stride}; set components, or group them`,
    );
  const data = store.take('vertices', vertices);
  let offset = 0;
  for (const { name, size } of mesh.layout?.length ? mesh.layout : [{ name: 'position', size: stride }]) {
    const attribute = { data, size, stride, offset };
    attributes.position ??= attribute;
    attributes[name] = attributes[roleOf(name) ?? name] = attribute;
    offset += size;
  }
  return length / stride;
}

/** Returns how many instances the attribute has values for. */
function addExtra(
  extra: ExtraAttribute,
  attributes: Geometry['attributes'],
  vertexCount: number,
  instances?: number,
): number {
  const { name } = extra;
  let attribute = extra as Attribute;
  let covered = Infinity;
  if (extra.data) {
    const { length } = extra.data.array;
    const { divisor } = extra;
    const fitting = divisor && instances && length / Math.ceil(instances / divisor);
    const size = divisor
      ? (extra.size ?? (fitting || 1))
      : sizeFor(name, length, extra.size ? [extra.size] : [1, 2, 3, 4], vertexCount);
    if (divisor) covered = Math.floor(length / size) * divisor;
    if (size % 1 || size > 16 || covered < (instances ?? 0))
      throw new ListError(name, `${name} has ${length} numbers, which do not fit ${instances} instances`);
    attribute = { ...extra, size };
  }
  attributes[name] = attributes[roleOf(name) ?? name] = attribute;
  return covered;
}

/** The number of vertices of a mesh that has no `vertices`. */
function countWithoutVertices({ extras, first = 0, count }: MeshDescription, lastIndex: number): number {
  for (const extra of extras) {
    if (!extra.data || extra.divisor) continue;
    const size = extra.size ?? (count || lastIndex >= 0 ? 0 : roleOf(extra.name) === 'position' ? 2 : 0);
    if (size) return Math.floor(extra.data.array.length / size);
  }
  if (lastIndex >= 0) return lastIndex + 1;
  return first + (count ?? +extras.some(({ name }) => roleOf(name) === 'position'));
}

function translucencyOf(color: Attribute | undefined): Geometry['translucent'] {
  if (!color || (color.data && color.size < 4)) return false;
  const count = color.data ? color.data.array.length / (color.stride ?? color.size) : 1;
  let translucent = false;
  let faintMajority = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const alpha = readComponent(color, vertex, 3);
    translucent ||= alpha < 1;
    if (alpha) faintMajority += alpha < FAINT_ALPHA ? 1 : -1;
  }
  return faintMajority > 0 ? 'faint' : translucent;
}

/** Checks a mesh's lists against each other, and joins them. Gives null for empty data. */
export function buildGeometry(mesh: MeshDescription, store: VertexStore): Geometry | null {
  const { mode, vertices, colors, uv, normals, indices, extras, first = 0 } = mesh;
  if (vertices?.values.length === 0 || indices?.values.length === 0) return null;
  const attributes: Geometry['attributes'] = {};
  const lastIndex = indices ? largestIndex(indices.values) : -1;
  const vertexCount = vertices
    ? addVertices(mesh, store, attributes, lastIndex)
    : countWithoutVertices(mesh, lastIndex);
  if (!vertexCount || extras.some(({ data }) => data?.array.length === 0)) return null;
  if (lastIndex >= vertexCount)
    throw new ListError('indices', `index ${lastIndex} is past the last of ${vertexCount} vertices`);

  if (colors?.values.length) {
    attributes.color = {
      data: store.take('colors', colors, toColors),
      size: colorSize(colors, vertexCount),
      normalized: true,
    };
  }
  if (uv?.values.length)
    attributes.uv = { data: store.take('uv', uv), size: sizeFor('uv', uv.values.length, [2], vertexCount) };
  if (normals?.values.length) {
    attributes.normal = {
      data: store.take('normals', normals),
      size: sizeFor('normals', normals.values.length, [3], vertexCount),
    };
  }
  const covered = Math.min(
    ...extras.map((extra) => addExtra(extra, attributes, vertexCount, mesh.instances)),
  );
  const instances = mesh.instances ?? (covered < Infinity ? covered : undefined);

  const available = indices?.values.length ?? vertexCount;
  const count = mesh.count ?? available - first;
  if (count < 0 || first + count > available) {
    throw new ListError(
      'count',
      `first and count reach past the last of ${available} ${indices ? 'indices' : 'vertices'}`,
    );
  }
  if (Math.max(vertexCount, count * (instances ?? 1)) > MAX_VERTICES) {
    throw new Error(`it would draw more than the limit of ${MAX_VERTICES} vertices`);
  }
  return {
    mode,
    attributes,
    vertexCount,
    indices:
      indices && store.take('indices', indices, lastIndex < RESTART_INDEX ? toShortIndices : toLongIndices),
    first,
    count,
    instances,
    unbatched: !!store.usage,
    translucent: translucencyOf(attributes.color),
  };
}
