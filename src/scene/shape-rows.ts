import type { SceneNode } from './node.js';
import { RowTable } from './row-table.js';
import { colorOf } from './shape.js';
import type { Vec3 } from './types.js';

/** Gives each shape a row number, and keeps what changes often in tables under that number. */
export class ShapeRows {
  readonly nodes: (SceneNode | undefined)[] = [];
  readonly poses = new RowTable(4);
  readonly colors = new RowTable(1);
  readonly surfaces = new RowTable(2);
  /** Subtracted from the positions in `poses`. */
  origin: Readonly<Vec3> | null = null;
  readonly #free: number[] = [];
  readonly #lastSeen: number[] = [];

  holds(node: SceneNode): boolean {
    return node.row >= 0 && this.nodes[node.row] === node;
  }

  keep(node: SceneNode, revision: number): void {
    if (!this.holds(node)) {
      node.row = this.#free.pop() ?? this.nodes.length;
      this.nodes[node.row] = node;
    }
    this.#lastSeen[node.row] = revision;
  }

  /** Frees the rows that were not kept at this revision. */
  sweep(revision: number): void {
    for (let row = 0; row < this.nodes.length; row++) {
      if (this.#lastSeen[row] === revision || !this.nodes[row]) continue;
      this.nodes[row] = undefined;
      this.#free.push(row);
    }
  }

  writePose({ row, world }: SceneNode): void {
    const at = this.poses.open(row);
    const { numbers } = this.poses;
    for (let i = 0; i < 16; i++) numbers[at + i] = world[i];
    const { origin } = this;
    if (origin) for (let i = 0; i < 3; i++) numbers[at + 12 + i] = world[12 + i] - origin[i];
  }

  /** Returns whether the shape turned from opaque to translucent, or back. */
  writePaint(node: SceneNode): boolean {
    const { opacity, surface } = node.shape!;
    const color = colorOf(node);
    const at = this.colors.open(node.row);
    const { numbers } = this.colors;
    const wasOpaque = numbers[at + 3] >= 1;
    numbers[at] = color[0];
    numbers[at + 1] = color[1];
    numbers[at + 2] = color[2];
    numbers[at + 3] = color[3] * opacity;
    if (surface) {
      const surfaceAt = this.surfaces.open(node.row);
      this.surfaces.numbers.set(surface, surfaceAt);
    }
    return wasOpaque !== numbers[at + 3] >= 1;
  }

  rebase(origin: Readonly<Vec3> | null): void {
    if (origin === this.origin) return;
    this.origin = origin;
    for (const node of this.nodes) if (node) this.writePose(node);
  }
}
