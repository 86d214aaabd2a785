import { Affines, AFFINE } from './affines.js';
import type { Matrix } from './matrix.js';
import { Orbits } from './orbits.js';
import {
  DEPTH,
  FLAGS,
  LAYER,
  LINKS,
  MOVED,
  NONE,
  PARENT,
  ROOT,
  ROW,
  SPINS,
  type Outline,
} from './outline.js';
import { RowTable } from './row-table.js';
import { atLeast, type Vec3 } from './types.js';

/** A spin is its axis, start angle and rate. */
const SPIN = 5;
/** After this many frames in which only spins moved anything, it pays to record their orbits. */
const CALM_FRAMES = 8;

const turn = new Float64Array(4);

/** The transforms of an outline's nodes, in flat arrays by slot, and the world matrices that follow from them. */
export class Poses {
  /** The top three rows of each shape's world matrix, for batches. */
  readonly table = new RowTable(3);
  /** By the slot that starts a layer, 1 if something in that layer has moved. */
  movedLayers = new Uint8Array();
  readonly own = new Affines();
  readonly #outline: Outline;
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
  readonly #orbitLayers = new Set<number>();

  constructor(outline: Outline) {
    this.#outline = outline;
  }

  /** Makes room for a slot that has joined the outline. */
  reserve(slot: number): void {
    const depths = this.#outline.links[slot * LINKS + DEPTH] + 1;
    this.movedLayers = atLeast(this.movedLayers, slot + 1);
    this.own.reserve(slot + 1);
    this.#path = atLeast(this.#path, depths);
    this.#worlds.reserve(depths);
  }

  /** Drops what was worked out from the tree as it was. */
  forget(): void {
    this.#reached = this.#calmFrames = 0;
  }

  setSpin(slot: number, axis: Readonly<Vec3>, startAngle: number, rate: number): void {
    this.#outline.links[slot * LINKS + FLAGS] |= SPINS;
    this.#spins = atLeast(this.#spins, (slot + 1) * SPIN);
    this.#spins.set([...axis, startAngle, rate], slot * SPIN);
    this.mark(slot);
  }

  /** Has a node and all below it placed at the next update. */
  mark(slot: number): void {
    const { links } = this.#outline;
    this.forget();
    if (links[slot * LINKS + FLAGS] & MOVED) return;
    links[slot * LINKS + FLAGS] |= MOVED;
    this.#moved[this.#movedCount++] = slot;
  }

  /** `spinning` are the slots that turn and have no ancestor that does. */
  update(time: number, spinning: readonly number[]): void {
    const { links } = this.#outline;
    if (time !== this.#time && spinning.length) {
      if (this.#calmFrames < CALM_FRAMES) this.#orbits = undefined;
      else this.#orbits ??= this.#record(spinning);
      this.#calmFrames++;
      this.#setTime(time);
      this.#orbits?.write(this.table, time);
      if (this.#orbits) for (const layer of this.#orbitLayers) this.movedLayers[layer] = 1;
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
    const movedLayers = this.movedLayers.slice();
    this.#origin = origin;
    this.#calmFrames = 0;
    this.#place(ROOT);
    this.movedLayers = movedLayers;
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
    const { links } = this.#outline;
    return links[slot * LINKS + DEPTH] <= 1 && !(links[slot * LINKS + FLAGS] & SPINS);
  }

  #place(top: number): void {
    const { links } = this.#outline;
    for (let slot = top; slot !== NONE; slot = this.#outline.following(slot, top)) {
      const at = slot * LINKS;
      links[at + FLAGS] &= ~MOVED;
      if (links[at + LAYER] !== NONE) this.movedLayers[links[at + LAYER]] = 1;
      if (links[at + ROW] === NONE) continue;
      if (this.#isBare(slot)) this.#writeRow(links[at + ROW], this.own, slot);
      else this.#writeRow(links[at + ROW], this.#worlds, this.#reach(slot));
    }
  }

  /** Works out a node's world matrix from the part of the path that leads to it. Returns its depth. */
  #reach(slot: number): number {
    const { links } = this.#outline;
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
      if (links[slot * LINKS + FLAGS] & SPINS) this.#spin(slot, depth);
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
    const { links } = this.#outline;
    const spins = this.#spins;
    const orbits = new Orbits();
    this.#unrecorded = [];
    this.#orbitLayers.clear();
    for (const top of spinning) {
      const rows: number[] = [];
      let turning = 0;
      for (let slot = top; slot !== NONE; slot = this.#outline.following(slot, top)) {
        if (links[slot * LINKS + FLAGS] & SPINS && spins[slot * SPIN + 4]) turning++;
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
