import { Affines, AFFINE } from './affines.js';
import type { Matrix } from './matrix.js';
import { Orbits } from './orbits.js';
import { RowTable } from './row-table.js';
import { atLeast, type Vec3 } from './types.js';

// What `#links` holds for each slot.
const PARENT = 0;
const FIRST = 1;
const NEXT = 2;
const DEPTH = 3;
const ROW = 4;
const LAYER = 5;
const SPINS = 6;
const MOVED = 7;
const LINKS = 8;
/** A spin is its axis, start angle and rate. */
const SPIN = 5;
export const NONE = -1;
const ROOT = 0;
/** After this many frames in which only spins moved anything, it pays to record their orbits. */
const CALM_FRAMES = 8;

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
  #links = new Int32Array();
  #spins = new Float64Array();
  #moved = new Int32Array();
  #movedCount = 0;
  #origin: Readonly<Vec3> | null = null;
  #time = 0;

  /** By depth, the slots and world matrices on the way to the last node reached. No others are kept. */
  #path = new Int32Array(1);
  readonly #worlds = new Affines();
  /** How far down those still hold. */
  #reached = 0;

  #calmFrames = 0;
  #orbits: Orbits | undefined;
  /** The spinning slots that the orbits do not cover, and the layers that they do. */
  #unrecorded: number[] = [];
  readonly #orbitLayers = new Set<number>();

  /** Call for every node in document order, whenever the tree has changed. */
  link(slot: number, parent: number, previous: number, row: number, layer: number): void {
    if (slot >= this.#moved.length) {
      this.#moved = atLeast(this.#moved, slot + 1);
      this.#links = atLeast(this.#links, this.#moved.length * LINKS, 1);
      this.own.reserve(this.#moved.length, 1);
    }
    const links = this.#links;
    const at = slot * LINKS;
    const depth = (links[at + DEPTH] = parent === NONE ? 0 : links[parent * LINKS + DEPTH] + 1);
    links[at + PARENT] = parent;
    links[at + FIRST] = links[at + NEXT] = NONE;
    links[at + ROW] = row;
    links[at + LAYER] = layer;
    if (previous !== NONE) links[previous * LINKS + NEXT] = slot;
    else if (parent !== NONE) links[parent * LINKS + FIRST] = slot;
    if (depth >= this.#path.length) {
      this.#path = atLeast(this.#path, depth + 1);
      this.#worlds.reserve(this.#path.length, 1);
    }
    this.#reached = this.#calmFrames = 0;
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
    this.#reached = this.#calmFrames = 0;
    if (this.#links[slot * LINKS + MOVED]) return;
    this.#links[slot * LINKS + MOVED] = 1;
    this.#moved[this.#movedCount++] = slot;
  }

  /** `spinning` are the slots that turn and have no ancestor that does. */
  update(time: number, spinning: readonly number[]): void {
    const links = this.#links;
    if (time !== this.#time && spinning.length) {
      if (this.#calmFrames < CALM_FRAMES) this.#orbits = undefined;
      else this.#orbits ??= this.#record(spinning);
      this.#calmFrames++;
      this.#setTime(time);
      this.#orbits?.write(this.table, time);
      if (this.#orbits) for (const layer of this.#orbitLayers) this.movedLayers[layer] = true;
      const rest = this.#orbits ? this.#unrecorded : spinning;
      for (let i = 0; i < rest.length; i++) this.#place(rest[i]);
    }
    this.#setTime(time);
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
    this.#calmFrames = 0;
    this.#place(ROOT);
    Object.assign(this.movedLayers, movedLayers);
  }

  readWorld(slot: number, out: Matrix): Matrix {
    return this.#isBare(slot) ? this.own.read(slot, out) : this.#worlds.read(this.#reach(slot), out);
  }

  #setTime(time: number): void {
    this.#time = time;
    this.#reached = 0;
  }

  /** Whether a node's own matrix is its world matrix. */
  #isBare(slot: number): boolean {
    return this.#links[slot * LINKS + DEPTH] <= 1 && !this.#links[slot * LINKS + SPINS];
  }

  /** The next slot in document order within a subtree, or none. */
  #following(slot: number, top: number): number {
    const links = this.#links;
    if (links[slot * LINKS + FIRST] !== NONE) return links[slot * LINKS + FIRST];
    while (slot !== top && links[slot * LINKS + NEXT] === NONE) slot = links[slot * LINKS + PARENT];
    return slot === top ? NONE : links[slot * LINKS + NEXT];
  }

  #place(top: number): void {
    const links = this.#links;
    for (let slot = top; slot !== NONE; slot = this.#following(slot, top)) {
      const at = slot * LINKS;
      links[at + MOVED] = 0;
      if (links[at + LAYER] !== NONE) this.movedLayers[links[at + LAYER]] = true;
      if (links[at + ROW] === NONE) continue;
      if (this.#isBare(slot)) this.#writeRow(links[at + ROW], this.own, slot);
      else this.#writeRow(links[at + ROW], this.#worlds, this.#reach(slot));
    }
  }

  /** Works out a node's world matrix from the part of the path that leads to it. Returns its depth. */
  #reach(slot: number): number {
    const links = this.#links;
    const path = this.#path;
    const worlds = this.#worlds;
    const bottom = links[slot * LINKS + DEPTH];
    let depth = bottom;
    for (
      ;
      depth > 0 && (depth > this.#reached || path[depth] !== slot);
      slot = links[slot * LINKS + PARENT]
    ) {
      path[depth--] = slot;
    }
    while (depth < bottom) {
      slot = path[(this.#reached = ++depth)];
      if (depth > 1) worlds.multiply(depth, depth - 1, this.own, slot);
      if (links[slot * LINKS + SPINS]) this.#spin(slot, depth);
      else if (depth === 1) worlds.copy(depth, this.own, slot);
    }
    return bottom;
  }

  #spin(slot: number, depth: number): void {
    // The angle goes by way of the array, because a fraction that is passed to a function is allocated.
    const spins = this.#spins;
    const from = slot * SPIN;
    const degrees = spins[from + 3] + spins[from + 4] * this.#time;
    turn[0] = spins[from];
    turn[1] = spins[from + 1];
    turn[2] = spins[from + 2];
    // Wrapped in doubles, so that it stays smooth for as long as the page is open.
    turn[3] = (degrees / 180 - 2 * Math.floor(degrees / 360 + 0.5)) * Math.PI;
    this.#worlds.rotate(depth, depth > 1 ? this.#worlds : this.own, depth > 1 ? depth : slot, turn);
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

  /** Records each subtree in which one node turns, by placing it at the angles that the orbits ask for. */
  #record(spinning: readonly number[]): Orbits {
    const links = this.#links;
    const spins = this.#spins;
    const orbits = new Orbits();
    this.#unrecorded = [];
    this.#orbitLayers.clear();
    for (const top of spinning) {
      const rows: number[] = [];
      let turning = 0;
      for (let slot = top; slot !== NONE; slot = this.#following(slot, top)) {
        if (links[slot * LINKS + SPINS] && spins[slot * SPIN + 4]) turning++;
        if (links[slot * LINKS + ROW] !== NONE) rows.push(links[slot * LINKS + ROW]);
        if (links[slot * LINKS + LAYER] !== NONE) this.#orbitLayers.add(links[slot * LINKS + LAYER]);
      }
      const start = spins[top * SPIN + 3];
      const rate = spins[top * SPIN + 4];
      if (turning > 1) this.#unrecorded.push(top);
      else {
        orbits.record(rows, start, rate, (degrees) => {
          this.#setTime((degrees - start) / rate);
          this.#place(top);
          return this.table.numbers;
        });
      }
    }
    return orbits;
  }
}
