import { Affines, AFFINE } from './affines.js';
import type { Matrix } from './matrix.js';
import { Orbits } from './orbits.js';
import {
  DEPTH,
  FLAGS,
  PASS,
  LINKS,
  MOVED,
  NONE,
  PARENT,
  ROOT,
  ROW,
  SPINS,
  type FlatHierarchy,
} from './hierarchy.js';
import { RowTable } from './row-table.js';
import { atLeast, type Vec3 } from './types.js';

/** A spin is its axis, start angle and rate. */
const SPIN = 5;
/** After this many frames in which only spins moved anything, it pays to record their orbits. */
const CALM_FRAMES = 8;

const turn = new Float64Array(4);

/** The transforms of an outline's nodes, in flat arrays by slot, and the world matrices that follow from them. */
export class TransformStore {
  /** The top three rows of each shape's world matrix, for batches. */
  readonly table = new RowTable(3);
  /** By the slot that starts a layer, 1 if something in that layer has moved. */
  movedPasses = new Uint8Array();
  readonly own = new Affines();
  readonly #hierarchy: FlatHierarchy;
  #spins = new Float64Array();
  /** Emptied by its count, so that it is not allocated again each frame. */
  readonly #moved: number[] = [];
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
  readonly #orbitPasses = new Set<number>();

  constructor(hierarchy: FlatHierarchy) {
    this.#hierarchy = hierarchy;
  }

  /** Makes room for a slot that has joined the outline. */
  reserve(index: number): void {
    const depths = this.#hierarchy.links[index * LINKS + DEPTH] + 1;
    this.movedPasses = atLeast(this.movedPasses, index + 1);
    this.own.reserve(index + 1);
    this.#path = atLeast(this.#path, depths);
    this.#worlds.reserve(depths);
  }

  /** Drops what was worked out from the tree as it was. */
  forget(): void {
    this.#reached = this.#calmFrames = 0;
  }

  setSpin(index: number, axis: Readonly<Vec3>, startAngle: number, rate: number): void {
    this.#hierarchy.links[index * LINKS + FLAGS] |= SPINS;
    this.#spins = atLeast(this.#spins, (index + 1) * SPIN);
    this.#spins.set([...axis, startAngle, rate], index * SPIN);
    this.mark(index);
  }

  /** Has a node and all below it placed at the next update. */
  mark(index: number): void {
    const { links } = this.#hierarchy;
    this.forget();
    if (links[index * LINKS + FLAGS] & MOVED) return;
    links[index * LINKS + FLAGS] |= MOVED;
    this.#moved[this.#movedCount++] = index;
  }

  /** `spinning` are the slots that turn and have no ancestor that does. */
  update(time: number, spinning: readonly number[]): void {
    const { links } = this.#hierarchy;
    if (time !== this.#time && spinning.length) {
      if (this.#calmFrames < CALM_FRAMES) this.#orbits = undefined;
      else this.#orbits ??= this.#record(spinning);
      this.#calmFrames++;
      this.#setTime(time);
      this.#orbits?.write(this.table, time);
      if (this.#orbits) for (const pass of this.#orbitPasses) this.movedPasses[pass] = 1;
      const rest = this.#orbits ? this.#unrecorded : spinning;
      for (let i = 0; i < rest.length; i++) this.#place(rest[i]);
    }
    this.#setTime(time);
    for (let i = 0; i < this.#movedCount; i++) {
      let top = this.#moved[i];
      if (!(links[top * LINKS + FLAGS] & MOVED)) continue;
      for (
        let parent;
        (parent = links[top * LINKS + PARENT]) !== NONE && links[parent * LINKS + FLAGS] & MOVED;
      )
        top = parent;
      this.#place(top);
    }
    this.#movedCount = 0;
  }

  /** Has the table hold positions relative to a point. */
  rebase(origin: Readonly<Vec3> | null): void {
    if (origin === this.#origin) return;
    const movedPasses = this.movedPasses.slice();
    this.#origin = origin;
    this.#calmFrames = 0;
    this.#place(ROOT);
    this.movedPasses = movedPasses;
  }

  readWorld(index: number, out: Matrix): Matrix {
    return this.#isBare(index) ? this.own.read(index, out) : this.#worlds.read(this.#reach(index), out);
  }

  #setTime(time: number): void {
    this.#time = time;
    this.#reached = 0;
  }

  /** Whether a node's own matrix is its world matrix. */
  #isBare(index: number): boolean {
    const { links } = this.#hierarchy;
    return links[index * LINKS + DEPTH] <= 1 && !(links[index * LINKS + FLAGS] & SPINS);
  }

  #place(top: number): void {
    const { links } = this.#hierarchy;
    for (let index = top; index !== NONE; index = this.#hierarchy.following(index, top)) {
      const at = index * LINKS;
      links[at + FLAGS] &= ~MOVED;
      if (links[at + PASS] !== NONE) this.movedPasses[links[at + PASS]] = 1;
      if (links[at + ROW] === NONE) continue;
      if (this.#isBare(index)) this.#writeRow(links[at + ROW], this.own, index);
      else this.#writeRow(links[at + ROW], this.#worlds, this.#reach(index));
    }
  }

  /** Works out a node's world matrix from the part of the path that leads to it. Returns its depth. */
  #reach(index: number): number {
    const { links } = this.#hierarchy;
    const path = this.#path;
    const worlds = this.#worlds;
    const bottom = links[index * LINKS + DEPTH];
    let depth = bottom;
    for (
      ;
      depth > 0 && (depth > this.#reached || path[depth] !== index);
      index = links[index * LINKS + PARENT]
    ) {
      path[depth--] = index;
    }
    while (depth < bottom) {
      index = path[(this.#reached = ++depth)];
      if (depth > 1) worlds.multiply(depth, depth - 1, this.own, index);
      if (links[index * LINKS + FLAGS] & SPINS) this.#spin(index, depth);
      else if (depth === 1) worlds.copy(depth, this.own, index);
    }
    return bottom;
  }

  #spin(index: number, depth: number): void {
    // The angle goes by way of the array, because a fraction that is passed to a function is allocated.
    const spins = this.#spins;
    const from = index * SPIN;
    const degrees = spins[from + 3] + spins[from + 4] * this.#time;
    turn[0] = spins[from];
    turn[1] = spins[from + 1];
    turn[2] = spins[from + 2];
    // Wrapped in doubles, so that it stays smooth for as long as the page is open.
    turn[3] = (degrees / 180 - 2 * Math.floor(degrees / 360 + 0.5)) * Math.PI;
    this.#worlds.rotate(depth, depth > 1 ? this.#worlds : this.own, depth > 1 ? depth : index, turn);
  }

  #writeRow(row: number, { numbers: worlds }: Affines, index: number): void {
    const from = index * AFFINE;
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
    const { links } = this.#hierarchy;
    const spins = this.#spins;
    const orbits = new Orbits();
    this.#unrecorded = [];
    this.#orbitPasses.clear();
    for (const top of spinning) {
      const rows: number[] = [];
      let turning = 0;
      for (let index = top; index !== NONE; index = this.#hierarchy.following(index, top)) {
        if (links[index * LINKS + FLAGS] & SPINS && spins[index * SPIN + 4]) turning++;
        if (links[index * LINKS + ROW] !== NONE) rows.push(links[index * LINKS + ROW]);
        if (links[index * LINKS + PASS] !== NONE) this.#orbitPasses.add(links[index * LINKS + PASS]);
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
