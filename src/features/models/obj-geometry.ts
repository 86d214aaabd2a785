import earcut from 'earcut';
import { vec3 } from 'gl-matrix';
import { VertexData, type Geometry } from '../../core/scene/geometry.js';
import type { Obj, ObjGroup } from './obj-parse.js';

/** How many of a position's latest vertices are tried before another is made. */
const SEARCH_DEPTH = 8;

/** The positions of a face's corners. */
function outlineOf({ positions }: Obj, corners: number[], first: number, count: number): number[][] {
  const outline = [];
  for (let i = first; i < first + count; i++)
    outline.push(positions.slice(3 * corners[3 * i], 3 * corners[3 * i] + 3));
  return outline;
}

const cornerNormal = (a: number[], b: number[], c: number[]): vec3 =>
  vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));

/** As long as twice the area. Right for concave and warped faces too. */
function normalOf(outline: number[][]): vec3 {
  const normal = [0, 0, 0];
  for (let i = 2; i < outline.length; i++)
    vec3.add(normal, normal, cornerNormal(outline[0], outline[i - 1], outline[i]));
  return normal;
}

/** Corner numbers in threes, wound as the face is. */
function triangulate(outline: number[][]): number[] {
  const normal = normalOf(outline);
  const faces = (...corners: number[]): boolean =>
    vec3.dot(normal, cornerNormal(outline[corners[0]], outline[corners[1]], outline[corners[2]])) >= 0;
  if (outline.length === 4 && faces(0, 1, 2) && faces(0, 2, 3)) return [0, 1, 2, 0, 2, 3];
  const extents = [...normal].map(Math.abs);
  const across = extents.indexOf(Math.max(...extents));
  const triangles = earcut(outline.flatMap((point) => point.filter((_, axis) => axis !== across)));
  for (let i = 0; i < triangles.length; i += 3) {
    if (!faces(...triangles.slice(i, i + 3)))
      [triangles[i], triangles[i + 1]] = [triangles[i + 1], triangles[i]];
  }
  return triangles;
}

/** Gives a normal to each corner that has none: its face's, or the mean of its smoothing group's there. */
function addNormals(obj: Obj): void {
  const { normals } = obj;
  const given = normals.length / 3;
  const vertices = obj.positions.length / 3;
  const smoothed = new Map<number, number>();
  const add = (): number => normals.push(0, 0, 0) / 3 - 1;
  for (const { mode, corners, elements } of obj.groups) {
    for (let at = 0, first = 0; at < elements.length; first += elements[at], at += 2) {
      const [count, smoothing] = [elements[at], elements[at + 1]];
      let normal: vec3 | undefined;
      let flat: number | undefined;
      for (let i = 3 * first; i < 3 * (first + count); i += 3) {
        if (given && corners[i + 2] >= 0) continue;
        corners[i + 2] = -1;
        if (mode !== 'triangles') continue;
        const key = smoothing * vertices + corners[i];
        if (smoothing && !smoothed.has(key)) smoothed.set(key, add());
        const index = (corners[i + 2] = smoothing ? smoothed.get(key)! : (flat ??= add()));
        normal ??= normalOf(outlineOf(obj, corners, first, count));
        for (let axis = 0; axis < 3; axis++) normals[3 * index + axis] += normal[axis];
      }
    }
  }
  for (let i = 0; i < normals.length; i += 3) {
    const length = Math.hypot(normals[i], normals[i + 1], normals[i + 2]) || 1;
    for (let axis = 0; axis < 3; axis++) normals[i + axis] /= length;
  }
}

/** The corners that make up a group's primitives. */
function listCorners(obj: Obj, { mode, corners, elements }: ObjGroup): number[] {
  const list: number[] = [];
  for (let at = 0, first = 0; at < elements.length; first += elements[at], at += 2) {
    const count = elements[at];
    if (mode === 'points') for (let i = 0; i < count; i++) list.push(first + i);
    else if (mode === 'lines') for (let i = 1; i < count; i++) list.push(first + i - 1, first + i);
    else if (count === 3) list.push(first, first + 1, first + 2);
    else if (count > 3)
      for (const i of triangulate(outlineOf(obj, corners, first, count))) list.push(first + i);
  }
  return list;
}

/** `latest` holds each position's latest vertex, or -1, and is left as it was found. */
function geometryOf(obj: Obj, group: ObjGroup, latest: Int32Array): Geometry {
  const { corners, mode } = group;
  /** For each vertex: where its corner starts, and the vertex before it with the same position. */
  const starts: number[] = [];
  const earlier: number[] = [];
  const indices = Uint32Array.from(listCorners(obj, group), (corner) => {
    const at = 3 * corner;
    for (
      let vertex = latest[corners[at]], i = 0;
      vertex >= 0 && i < SEARCH_DEPTH;
      vertex = earlier[vertex], i++
    ) {
      const other = starts[vertex];
      if (corners[other + 1] === corners[at + 1] && corners[other + 2] === corners[at + 2]) return vertex;
    }
    earlier.push(latest[corners[at]]);
    return (latest[corners[at]] = starts.push(at) - 1);
  });
  for (const at of starts) latest[corners[at]] = -1;

  const attributes: Geometry['attributes'] = mode === 'points' ? { pointSize: { value: [2, 0, 0, 1] } } : {};
  const gather = (name: string, source: number[], list: number, size: number): void => {
    if (!source.length || !starts.some((at) => corners[at + list] >= 0)) return;
    const array = new Float32Array(starts.length * size);
    starts.forEach((at, vertex) => {
      const index = corners[at + list];
      for (let i = 0; index >= 0 && i < size; i++) array[vertex * size + i] = source[index * size + i];
    });
    attributes[name] = { data: new VertexData(array), size };
  };
  gather('position', obj.positions, 0, 3);
  gather('color', obj.colors, 0, 3);
  gather('uv', obj.uv, 1, 2);
  if (mode === 'triangles') gather('normal', obj.normals, 2, 3);
  return {
    mode,
    attributes,
    vertexCount: starts.length,
    indices: new VertexData(indices),
    first: 0,
    count: indices.length,
  };
}

/** One for each of the file's groups. */
export function objGeometries(obj: Obj): Geometry[] {
  addNormals(obj);
  const latest = new Int32Array(obj.positions.length / 3).fill(-1);
  return obj.groups.map((group) => geometryOf(obj, group, latest));
}
