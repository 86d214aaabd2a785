import { Affines, AFFINE } from './affines.js';
import type { Matrix } from './matrix.js';
import { RowTable } from './row-table.js';
import { atLeast, type Vec3 } from './types.js';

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
/** A spin is its axis, start angle and rate. */
const SPIN = 5;
export const NONE = -1;
const ROOT = 0;

const turn = new Float64Array(4);

/**
 * The tree's transforms again, in flat arrays by slot. Placing a node through its objects misses the cache
 * a dozen times, which would be most of a frame; here the reads run in a line.
 */
export class Poses {
  /** The top three rows of each shape's world matrix, for batches. */
  readonly table = new RowTable(3);
  /** By the number given to `link`, whether something in a layer has moved. */
  readonly movedLayers: boolean[] = [];
  readonly own = new Affines();
  /** Kept only for nodes with children. The root's is never read, so leaves use its place as scratch. */
  readonly #worlds = new Affines();
  #links = new Int32Array();
  #spins = new Float64Array();
  #moved = new Int32Array();
  #movedCount = 0;
  #origin: Readonly<Vec3> | null = null;
  #time = 0;
  #round = 0;

  /** Call for every node in document order, whenever the tree has changed. */
  link(slot: number, parent: number, previous: number, row: number, layer: number): void {
    if (slot >= this.#moved.length) {
      this.#moved = atLeast(this.#moved, slot + 1);
      this.#links = atLeast(this.#links, this.#moved.length * LINKS, 1);
      this.own.reserve(this.#moved.length, 1);
    }
    const links = this.#links;
    const at = slot * LINKS;
    links[at + PARENT] = parent;
    links[at + FIRST] = links[at + NEXT] = NONE;
    links[at + ROW] = row;
    links[at + LAYER] = layer;
    if (previous !== NONE) {
      links[previous * LINKS + NEXT] = slot;
    } else if (parent !== NONE) {
      links[parent * LINKS + FIRST] = slot;
      this.#worlds.reserve(parent + 1);
      // It was a leaf when last placed, so its world matrix was not kept.
      if (links[parent * LINKS + PLACED_AT] < 0) this.mark(parent);
    }
  }

  /** For a slot that is no longer in the tree. */
  unlink(slot: number): void {
    this.link(slot, NONE, NONE, NONE, NONE);
  }

  /** With no axis, the node does not spin. */
  setSpin(slot: number, axis?: Readonly<Vec3>, startAngle = 0, rate = 0): void {
    this.#links[slot * LINKS + SPINS] = axis ? 1 : 0;
    if (!axis) return;
    this.#spins = atLeast(this.#spins, (slot + 1) * SPIN);
    this.#spins.set([...axis, startAngle, rate], slot * SPIN);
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
    this.#compose(slot, ROOT);
    return this.#worlds.read(ROOT, out);
  }

  #place(top: number): void {
    const links = this.#links;
    for (let slot = top; ;) {
      const at = slot * LINKS;
      const first = links[at + FIRST];
      const into = first === NONE ? ROOT : slot;
      // For a still leaf at the top, there is nothing to multiply.
      const bare = first === NONE && links[at + PARENT] === ROOT && !links[at + SPINS];
      if (!bare) this.#compose(slot, into);
      links[at + MOVED] = 0;
      links[at + PLACED_AT] = first === NONE ? -this.#round : this.#round;
      if (links[at + ROW] !== NONE)
        this.#writeRow(links[at + ROW], bare ? this.own : this.#worlds, bare ? slot : into);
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

  /** Works out a node's world matrix in some slot of `#worlds`. */
  #compose(slot: number, into: number): void {
    const worlds = this.#worlds;
    const parent = this.#links[slot * LINKS + PARENT];
    if (parent > ROOT) worlds.multiply(into, parent, this.own, slot);
    if (this.#links[slot * LINKS + SPINS]) this.#spin(slot, into, parent > ROOT);
    else if (parent <= ROOT) worlds.copy(into, this.own, slot);
  }

  #spin(slot: number, into: number, inPlace: boolean): void {
    const worlds = this.#worlds;
    // The angle goes by way of the array, because a fraction that is passed to a function is allocated.
    const spins = this.#spins;
    const from = slot * SPIN;
    const degrees = spins[from + 3] + spins[from + 4] * this.#time;
    turn[0] = spins[from];
    turn[1] = spins[from + 1];
    turn[2] = spins[from + 2];
    // Wrapped in doubles, so that it stays smooth for as long as the page is open.
    turn[3] = (degrees / 180 - 2 * Math.floor(degrees / 360 + 0.5)) * Math.PI;
    worlds.rotate(into, inPlace ? worlds : this.own, inPlace ? into : slot, turn);
  }

  #writeRow(row: number, { numbers: worlds }: Affines, slot: number): void {
    const from = slot * AFFINE;
    const at = this.table.open(row);
    const { numbers } = this.table;
    for (let i = 0; i < AFFINE; i += 4) {
      numbers[at + i] = worlds[from + i];
      numbers[at + i + 1] = worlds[from + i + 1];
      numbers[at + i + 2] = worlds[from + i + 2];
      numbers[at + i + 3] = worlds[from + i + 3];
    }
    const origin = this.#origin;
    if (origin) for (let i = 0; i < 3; i++) numbers[at + 4 * i + 3] = worlds[from + 4 * i + 3] - origin[i];
  }
}
