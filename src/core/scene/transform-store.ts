import type { Clock } from './clock.js';
import {
  DEPTH,
  FLAGS,
  HAS_SPIN,
  HAS_TRANSFORM,
  LINKS,
  MOVED,
  NONE,
  PARENT,
  PASS,
  ROOT,
  ROW,
  type FlatHierarchy,
} from './hierarchy.js';
import type { ColumnData } from './instance-data.js';
import { IDENTITY, newMatrix, type Matrix } from './matrix.js';
import { atLeast, type Vec3 } from './types.js';

/** A local matrix is affine, so only its top three rows are stored, row by row. */
const LOCAL = 12;
/** A world matrix has all four rows, since a `transform` may have perspective. */
const WORLD = 16;
/** A spin is its axis, its angle at time 0 and its rate, both in turns. */
const SPIN = 5;

/** The local transforms of a scene's nodes, in flat arrays, and the world matrices that follow from them. */
export class TransformStore {
  /** By the index of the node that starts a pass, 1 if something in that pass has moved. */
  movedPasses = new Uint8Array();
  readonly #hierarchy: FlatHierarchy;
  readonly #clock: Clock;
  /** Where the world matrices of shapes are written for the GPU. */
  readonly #output: ColumnData;
  #locals = new Float64Array();
  #spins = new Float64Array();
  /** Emptied by its count, so that it is not allocated again in each frame. */
  readonly #moved: number[] = [];
  #movedCount = 0;
  #origin: Readonly<Vec3> | null = null;
  #updatedAt = 0;

  /** By depth, the nodes on the way from the root to the last one visited, and their world matrices. */
  #path = new Int32Array(1);
  #worlds = Float64Array.from(IDENTITY);
  /** How much of that path is still valid, and at what time. */
  #validDepth = 0;
  #validAt = 0;

  constructor(hierarchy: FlatHierarchy, clock: Clock, output: ColumnData) {
    this.#hierarchy = hierarchy;
    this.#clock = clock;
    this.#output = output;
  }

  /** Makes room for a node that has joined the hierarchy. */
  reserve(index: number): void {
    const depths = this.#hierarchy.links[index * LINKS + DEPTH] + 1;
    this.movedPasses = atLeast(this.movedPasses, index + 1);
    this.#locals = atLeast(this.#locals, (index + 1) * LOCAL);
    this.#path = atLeast(this.#path, depths);
    this.#worlds = atLeast(this.#worlds, depths * WORLD);
  }

  getLocal(index: number): Matrix {
    const local = newMatrix();
    for (let i = 0; i < LOCAL; i++) local[4 * (i & 3) + (i >> 2)] = this.#locals[index * LOCAL + i];
    return local;
  }

  /** With three columns, it leaves the position as it is. */
  setLocal(index: number, matrix: Matrix, columns = 4): void {
    const locals = this.#locals;
    for (let column = 0, at = index * LOCAL; column < columns; column++, at++) {
      locals[at] = matrix[4 * column];
      locals[at + 4] = matrix[4 * column + 1];
      locals[at + 8] = matrix[4 * column + 2];
    }
    this.markMoved(index);
  }

  setPosition(index: number, position: readonly number[]): void {
    const locals = this.#locals;
    const at = index * LOCAL;
    locals[at + 3] = position[0];
    locals[at + 7] = position[1];
    locals[at + 11] = position.length > 2 ? position[2] : 0;
    this.markMoved(index);
  }

  /** Angles are in degrees. */
  setSpin(index: number, axis: Readonly<Vec3>, startAngle: number, rate: number): void {
    this.#hierarchy.links[index * LINKS + FLAGS] |= HAS_SPIN;
    this.#spins = atLeast(this.#spins, (index + 1) * SPIN);
    this.#spins.set([...axis, startAngle / 360, rate / 360], index * SPIN);
    this.markMoved(index);
  }

  /** Notes whether a node has a `transform`, which is read from the node itself. */
  setHasTransform(index: number, has: boolean): void {
    const { links } = this.#hierarchy;
    if (has) links[index * LINKS + FLAGS] |= HAS_TRANSFORM;
    else links[index * LINKS + FLAGS] &= ~HAS_TRANSFORM;
    this.markMoved(index);
  }

  /** Has a node and its descendants written to the output at the next update. */
  markMoved(index: number): void {
    const { links } = this.#hierarchy;
    this.#validDepth = 0;
    if (links[index * LINKS + FLAGS] & MOVED) return;
    links[index * LINKS + FLAGS] |= MOVED;
    this.#moved[this.#movedCount++] = index;
  }

  /** Writes a node's world matrix, as of now, into `out`. */
  getWorld(index: number, out: Matrix): Matrix {
    const at = this.#walkTo(index) * WORLD;
    for (let i = 0; i < WORLD; i++) out[4 * (i & 3) + (i >> 2)] = this.#worlds[at + i];
    return out;
  }

  /** `rotating` are the nodes that rotate and have no ancestor that does. */
  update(rotating: readonly number[]): void {
    const { links } = this.#hierarchy;
    if (this.#updatedAt !== (this.#updatedAt = this.#clock.time))
      for (let i = 0; i < rotating.length; i++) this.#updateSubtree(rotating[i]);
    for (let i = 0; i < this.#movedCount; i++) {
      let top = this.#moved[i];
      if (!(links[top * LINKS + FLAGS] & MOVED)) continue;
      for (
        let parent;
        (parent = links[top * LINKS + PARENT]) !== NONE && links[parent * LINKS + FLAGS] & MOVED;
      )
        top = parent;
      this.#updateSubtree(top);
    }
    this.#movedCount = 0;
  }

  /** Has the output hold positions relative to a point. */
  setOrigin(origin: Readonly<Vec3> | null): void {
    if (origin === this.#origin) return;
    const movedPasses = this.movedPasses.slice();
    this.#origin = origin;
    this.#updateSubtree(ROOT);
    this.movedPasses = movedPasses;
  }

  #updateSubtree(top: number): void {
    const hierarchy = this.#hierarchy;
    const { links } = hierarchy;
    const topDepth = links[top * LINKS + DEPTH];
    if (topDepth > 1) this.#walkTo(links[top * LINKS + PARENT]);
    // The entries from here down get only the three rows that the output needs.
    this.#validDepth = topDepth > 1 ? topDepth - 1 : 0;
    for (let index = top; index !== NONE; index = hierarchy.following(index, top)) {
      const at = index * LINKS;
      const depth = links[at + DEPTH];
      links[at + FLAGS] &= ~MOVED;
      if (depth) this.#compose(index, depth, 3);
      if (links[at + PASS] !== NONE) this.movedPasses[links[at + PASS]] = 1;
      if (links[at + ROW] !== NONE) this.#writeOutput(links[at + ROW], depth * WORLD);
    }
  }

  /** Has the path lead to a node, reusing the part that is still valid. Returns the node's depth. */
  #walkTo(index: number): number {
    const { links } = this.#hierarchy;
    const path = this.#path;
    const bottom = links[index * LINKS + DEPTH];
    if (this.#validAt !== this.#clock.time) [this.#validAt, this.#validDepth] = [this.#clock.time, 0];
    let depth = bottom;
    for (
      ;
      depth > 0 && (depth > this.#validDepth || path[depth] !== index);
      index = links[index * LINKS + PARENT]
    )
      path[depth--] = index;
    while (depth < bottom) this.#compose(path[(this.#validDepth = ++depth)], depth, 4);
    return bottom;
  }

  /** Works out some rows of a node's world matrix: its parent's, times its transform, local matrix and spin. */
  #compose(index: number, depth: number, rows: number): void {
    const flags = this.#hierarchy.links[index * LINKS + FLAGS];
    const locals = this.#locals;
    const worlds = this.#worlds;
    const at = index * LOCAL;
    const to = depth * WORLD;
    const from = flags & HAS_TRANSFORM ? this.#applyTransform(index, to) : to - WORLD;
    // Read once, since an engine must assume that each write to `worlds` changes `locals`.
    const x0 = locals[at], y0 = locals[at + 1], z0 = locals[at + 2], w0 = locals[at + 3]; // prettier-ignore
    const x1 = locals[at + 4], y1 = locals[at + 5], z1 = locals[at + 6], w1 = locals[at + 7]; // prettier-ignore
    const x2 = locals[at + 8], y2 = locals[at + 9], z2 = locals[at + 10], w2 = locals[at + 11]; // prettier-ignore
    for (let row = 0; row < 4 * rows; row += 4) {
      const a = worlds[from + row];
      const b = worlds[from + row + 1];
      const c = worlds[from + row + 2];
      worlds[to + row + 3] = a * w0 + b * w1 + c * w2 + worlds[from + row + 3];
      worlds[to + row] = a * x0 + b * x1 + c * x2;
      worlds[to + row + 1] = a * y0 + b * y1 + c * y2;
      worlds[to + row + 2] = a * z0 + b * z1 + c * z2;
    }
    if (flags & HAS_SPIN) this.#applySpin(index, to, rows);
  }

  #applySpin(index: number, to: number, rows: number): void {
    const spins = this.#spins;
    const worlds = this.#worlds;
    const at = index * SPIN;
    const axisX = spins[at], axisY = spins[at + 1], axisZ = spins[at + 2]; // prettier-ignore
    const turns = spins[at + 3] + spins[at + 4] * this.#clock.time;
    // The angle wraps in doubles, so it stays smooth. One tangent gives both sine and cosine in half the time.
    const tan = Math.tan((turns - Math.floor(turns + 0.5)) * Math.PI);
    const scale = 2 / (1 + tan * tan);
    const sin = tan * scale;
    const cos = scale - 1;
    // Rodrigues' formula, applied to each row.
    for (let row = to; row < to + 4 * rows; row += 4) {
      const x = worlds[row], y = worlds[row + 1], z = worlds[row + 2]; // prettier-ignore
      const along = (x * axisX + y * axisY + z * axisZ) * (1 - cos);
      worlds[row] = x * cos + (y * axisZ - z * axisY) * sin + along * axisX;
      worlds[row + 1] = y * cos + (z * axisX - x * axisZ) * sin + along * axisY;
      worlds[row + 2] = z * cos + (x * axisY - y * axisX) * sin + along * axisZ;
    }
  }

  /** Writes the parent's world matrix times a node's `transform` at `to`, and returns `to`. */
  #applyTransform(index: number, to: number): number {
    const transform = this.#hierarchy.nodes[index]!.transform!;
    const worlds = this.#worlds;
    for (let i = 0; i < WORLD; i++) {
      let sum = 0;
      for (let k = 0; k < 4; k++) sum += worlds[to - WORLD + (i & 12) + k] * transform[4 * (i & 3) + k];
      worlds[to + i] = sum;
    }
    return to;
  }

  #writeOutput(row: number, from: number): void {
    const worlds = this.#worlds;
    const at = this.#output.open(row);
    const { numbers } = this.#output;
    for (let i = 0; i < LOCAL; i += 4) {
      numbers[at + i] = worlds[from + i];
      numbers[at + i + 1] = worlds[from + i + 1];
      numbers[at + i + 2] = worlds[from + i + 2];
      numbers[at + i + 3] = worlds[from + i + 3];
    }
    const origin = this.#origin;
    if (origin) for (let i = 0; i < 3; i++) numbers[at + 4 * i + 3] = worlds[from + 4 * i + 3] - origin[i];
  }
}
