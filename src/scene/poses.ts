import type { Matrix } from './matrix.js';
import { RowTable } from './row-table.js';
import type { Vec3 } from './types.js';

// What `#links` holds for each slot.
const PARENT = 0;
const FIRST = 1;
const NEXT = 2;
const ROW = 3;
const LAYER = 4;
const SPINS = 5;
const MOVED = 6;
/** The round of its last placing; negative if it was a leaf then. */
const PLACED_AT = 7;
const LINKS = 8;
/** A spin is its start angle, rate and axis. */
const SPIN = 5;
export const NONE = -1;
const ROOT = 0;

function grown<T extends Float64Array | Int32Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/**
 * The tree's transforms again, in flat arrays by slot. Placing a node through its objects misses the cache
 * a dozen times, which would be most of a frame; here the reads run in a line.
 */
export class Poses {
  /** World matrices by row, for batches. */
  readonly table = new RowTable(4);
  /** By the number given to `link`, whether something in a layer has moved. */
  readonly movedLayers: boolean[] = [];
  #links = new Int32Array();
  #own = new Float64Array();
  #spins = new Float64Array();
  /** Kept only for nodes with children. The root's is never read, so leaves use its place as scratch. */
  #worlds = new Float64Array();
  #moved = new Int32Array();
  #movedCount = 0;
  #origin: Readonly<Vec3> | null = null;
  #time = 0;
  #round = 0;

  /** Call for every node in document order, whenever the tree has changed. */
  link(slot: number, parent: number, previous: number, row: number, layer: number): void {
    if (slot >= this.#moved.length) this.#grow(2 * slot + 2);
    const links = this.#links;
    const at = slot * LINKS;
    links[at + PARENT] = parent;
    links[at + FIRST] = links[at + NEXT] = NONE;
    links[at + ROW] = row;
    links[at + LAYER] = layer;
    if (previous !== NONE) links[previous * LINKS + NEXT] = slot;
    else if (parent !== NONE) {
      links[parent * LINKS + FIRST] = slot;
      // It was a leaf when last placed, so its world matrix was not kept.
      if (links[parent * LINKS + PLACED_AT] < 0) this.mark(parent);
    }
  }

  /** For a slot that is no longer in the tree. */
  unlink(slot: number): void {
    this.link(slot, NONE, NONE, NONE, NONE);
  }

  setOwn(slot: number, matrix: Matrix, from = 0): void {
    const own = this.#own;
    for (let i = from; i < 16; i++) own[slot * 16 + i] = matrix[i];
    this.mark(slot);
  }

  /** With no axis, the node does not spin. */
  setSpin(slot: number, axis?: Readonly<Vec3>, startAngle = 0, rate = 0): void {
    this.#links[slot * LINKS + SPINS] = axis ? 1 : 0;
    if (axis) this.#spins.set([startAngle, rate, ...axis], slot * SPIN);
    this.mark(slot);
  }

  /** Has a node and all below it placed at the next update. */
  mark(slot: number): void {
    if (this.#links[slot * LINKS + MOVED]) return;
    this.#links[slot * LINKS + MOVED] = 1;
    this.#moved[this.#movedCount++] = slot;
  }

  /** `spinning` are slots in document order. */
  update(time: number, spinning: readonly number[]): void {
    const links = this.#links;
    const round = ++this.#round;
    if (time !== this.#time) {
      this.#time = time;
      for (let i = 0; i < spinning.length; i++) {
        // One inside another has been placed with it.
        if (Math.abs(links[spinning[i] * LINKS + PLACED_AT]) !== round) this.#place(spinning[i]);
      }
    }
    for (let i = 0; i < this.#movedCount; i++) {
      let top = this.#moved[i];
      if (!links[top * LINKS + MOVED]) continue;
      for (let parent; (parent = links[top * LINKS + PARENT]) !== NONE && links[parent * LINKS + MOVED];)
        top = parent;
      this.#place(top);
    }
    this.#movedCount = 0;
  }

  /** Has the table hold positions relative to a point. */
  rebase(origin: Readonly<Vec3> | null): void {
    if (origin === this.#origin) return;
    const movedLayers = [...this.movedLayers];
    this.#origin = origin;
    this.#place(ROOT);
    Object.assign(this.movedLayers, movedLayers);
  }

  readWorld(slot: number, out: Matrix): Matrix {
    const at = this.#compose(slot, ROOT);
    for (let i = 0; i < 16; i++) out[i] = this.#worlds[at + i];
    return out;
  }

  #place(top: number): void {
    const links = this.#links;
    for (let slot = top; ;) {
      const at = slot * LINKS;
      const first = links[at + FIRST];
      const world = this.#compose(slot, first === NONE ? ROOT : slot);
      links[at + MOVED] = 0;
      links[at + PLACED_AT] = first === NONE ? -this.#round : this.#round;
      if (links[at + ROW] !== NONE) this.#writeRow(links[at + ROW], world);
      if (links[at + LAYER] !== NONE) this.movedLayers[links[at + LAYER]] = true;
      if (first !== NONE) {
        slot = first;
        continue;
      }
      while (slot !== top && links[slot * LINKS + NEXT] === NONE) slot = links[slot * LINKS + PARENT];
      if (slot === top) return;
      slot = links[slot * LINKS + NEXT];
    }
  }

  /** Works out a node's world matrix in some slot of `#worlds`, and returns where that starts. */
  #compose(slot: number, into: number): number {
    const worlds = this.#worlds;
    const own = this.#own;
    const parent = this.#links[slot * LINKS + PARENT];
    const at = into * 16;
    if (parent > ROOT) multiplyAt(worlds, at, parent * 16, own, slot * 16);
    else for (let i = 0; i < 16; i++) worlds[at + i] = own[slot * 16 + i];
    if (this.#links[slot * LINKS + SPINS]) {
      const spins = this.#spins;
      const from = slot * SPIN;
      const degrees = spins[from] + spins[from + 1] * this.#time;
      // Wrapped in doubles, so that it stays smooth for as long as the page is open.
      const radians = (degrees / 180 - 2 * Math.round(degrees / 360)) * Math.PI;
      const sin = Math.sin(radians);
      const cos = Math.cos(radians);
      const x = spins[from + 2];
      const y = spins[from + 3];
      const z = spins[from + 4];
      const rest = 1 - cos;
      for (let i = at; i < at + 4; i++) {
        const a = worlds[i];
        const b = worlds[i + 4];
        const c = worlds[i + 8];
        const along = (a * x + b * y + c * z) * rest;
        worlds[i] = a * cos + (b * z - c * y) * sin + along * x;
        worlds[i + 4] = b * cos + (c * x - a * z) * sin + along * y;
        worlds[i + 8] = c * cos + (a * y - b * x) * sin + along * z;
      }
    }
    return at;
  }

  #writeRow(row: number, from: number): void {
    const worlds = this.#worlds;
    const at = this.table.open(row);
    const { numbers } = this.table;
    for (let i = 0; i < 16; i++) numbers[at + i] = worlds[from + i];
    const origin = this.#origin;
    if (origin) for (let i = 0; i < 3; i++) numbers[at + 12 + i] = worlds[from + 12 + i] - origin[i];
  }

  #grow(slots: number): void {
    this.#links = grown(this.#links, slots * LINKS);
    this.#own = grown(this.#own, slots * 16);
    this.#worlds = grown(this.#worlds, slots * 16);
    this.#spins = grown(this.#spins, slots * SPIN);
    this.#moved = grown(this.#moved, slots);
  }
}

/** gl-matrix cannot work at an offset in an array. */
function multiplyAt(worlds: Float64Array, out: number, left: number, own: Float64Array, right: number): void {
  for (let row = 0; row < 4; row++) {
    const a = worlds[left + row];
    const b = worlds[left + row + 4];
    const c = worlds[left + row + 8];
    const d = worlds[left + row + 12];
    worlds[out + row] = a * own[right] + b * own[right + 1] + c * own[right + 2] + d * own[right + 3];
    worlds[out + row + 4] = a * own[right + 4] + b * own[right + 5] + c * own[right + 6] + d * own[right + 7];
    worlds[out + row + 8] =
      a * own[right + 8] + b * own[right + 9] + c * own[right + 10] + d * own[right + 11];
    worlds[out + row + 12] =
      a * own[right + 12] + b * own[right + 13] + c * own[right + 14] + d * own[right + 15];
  }
}
