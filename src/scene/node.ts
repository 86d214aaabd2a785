import { mat4 } from 'gl-matrix';
import type { Affines } from './affines.js';
import type { Layer } from './layer.js';
import {
  IDENTITY,
  newMatrix,
  RADIANS_PER_DEGREE,
  setRotationAndScale,
  type Matrix,
  type RotationAndScale,
} from './matrix.js';
import type { Shape } from './shape.js';
import type { Spin } from './spin.js';
import type { Stage } from './stage.js';
import type { Stages, Style } from './style.js';
import type { Owner } from './types.js';

/** Something other than a shape that takes part in a layer: a camera, a light, a label. */
export interface Feature {
  /** Called for each shown node, in document order, whenever the tree has changed. */
  enlist(layer: Layer, node: SceneNode): void;
}

export type Change = 'pose' | 'paint' | 'content' | 'structure';

const scratch = newMatrix();

/**
 * One place in a scene's tree. There is a single class, with optional components, so that the loops
 * over all nodes see one object layout. Write a field, then call the method that announces it.
 */
export class SceneNode {
  // What `shift`, `reshape` and `tint` read comes first, so that it shares a cache line. The stage sets the first six.
  stage: Stage | null = null;
  layer: Layer | null = null;
  /** Where the stage's tables hold this node's transform, and its shape. */
  slot = -1;
  row = -1;
  shown = false;
  /** Changes whenever the way to draw this node may have; 0 until the stage has seen the change. */
  revision = 0;
  /** Hears of every announced change. */
  onChange: ((change: Change) => void) | null = null;
  /** Whether the stage's table has a newer colour than the shape. */
  #tinted = false;
  #local: Matrix | null = null;
  /** Whether the stage's table is newer than `#local`. */
  #posed = false;
  /** Applied after `local`. Announced by `move`, like `local` and `spin`. */
  transform: Matrix | null = null;
  /** Applied before `local`. */
  spin: Spin | null = null;

  parent: SceneNode | null = null;
  first: SceneNode | null = null;
  next: SceneNode | null = null;
  last: SceneNode | null = null;
  previous: SceneNode | null = null;

  /** Announced by `restructure`, like the next four. */
  hidden = false;
  shape: Shape | null = null;
  style: Style | null = null;
  /** The layer that this node's children draw into, if it starts one. */
  pass: Layer | null = null;
  feature: Feature | null = null;

  // Derived by the stage and the renderer.
  /** Whether a perspective transform applies, which the tables have no room for. */
  projective = false;
  /** Whether it or an ancestor spins at some rate. */
  turns = false;
  /** The nearest ancestor that hands down a style or starts a layer. */
  styledAncestor: SceneNode | null = null;
  /** Whether a texture or vertex colours make the default colour white. */
  tints = false;
  lastGoodStages: Stages | null = null;
  #world: Matrix | undefined;

  constructor(readonly owner: Owner) {}

  /** Position, rotation and scale; null is the identity. */
  get local(): Matrix | null {
    this.settle();
    return this.#local;
  }

  set local(matrix: Matrix | null) {
    this.#local = matrix;
    this.#posed = false;
  }

  /** Sets and announces the position. */
  shift(position: readonly number[]): void {
    const table = this.#openPose();
    if (table) return table.writePosition(this.slot, position);
    const local = (this.local ??= newMatrix());
    for (let i = 0; i < 3; i++) local[12 + i] = position[i] ?? 0;
    this.move();
  }

  /** Sets and announces the rotation and scale. */
  reshape(parts: RotationAndScale): void {
    const table = this.#openPose();
    setRotationAndScale(table ? scratch : (this.local ??= newMatrix()), parts);
    if (table) table.write(this.slot, scratch, 3);
    else this.move();
  }

  /** Announces a change that is to be made in the stage's table alone, if it can be: `local` would miss the cache. */
  #openPose(): Affines | undefined {
    if (!this.revision || !this.#local || this.transform || this.onChange) return undefined;
    const { poses } = this.stage!;
    this.#posed = true;
    poses.mark(this.slot);
    this.stage!.invalidate();
    return poses.own;
  }

  /** Sets and announces the shape's colour in the same way, if it can. Returns whether it did. */
  tint(color: readonly number[]): boolean {
    const { stage } = this;
    if (!this.revision || !this.shown || this.onChange || !stage!.paints.tint(this.row, color)) return false;
    this.#tinted = this.layer!.dirty = true;
    stage!.invalidate();
    return true;
  }

  /** Takes the transform and colour back from the tables. Call before `stage` changes, or the colour is used. */
  settle(): void {
    if (this.#posed) this.stage!.poses.own.read(this.slot, this.#local!);
    if (this.#tinted) this.stage!.paints.readTint(this.row, this.shape!.color!);
    this.#posed = this.#tinted = false;
  }

  /** Puts this node among a parent's children: after a sibling, or first. */
  insert(parent: SceneNode, after: SceneNode | null = parent.last): void {
    this.parent = parent;
    this.previous = after;
    this.next = after ? after.next : parent.first;
    if (after) after.next = this;
    else parent.first = this;
    if (this.next) this.next.previous = this;
    else parent.last = this;
    parent.stage?.roster.adopt(this);
    parent.onChange?.('structure');
  }

  remove(): void {
    const { parent, previous, next } = this;
    if (!parent) return;
    this.stage?.roster.release(this);
    if (previous) previous.next = next;
    else parent.first = next;
    if (next) next.previous = previous;
    else parent.last = previous;
    this.parent = this.previous = this.next = null;
    parent.onChange?.('structure');
  }

  /** The transform changed. */
  move(): void {
    this.stage?.move(this);
    this.onChange?.('pose');
  }

  /** The shape's colour, opacity or surface changed. */
  repaint(): void {
    this.stage?.repaint(this);
    this.onChange?.('paint');
  }

  /** Something changed that is read afresh at each draw, such as a uniform's value. */
  touch(): void {
    if (this.layer && this.shown) this.layer.dirty = true;
    if (this.stage) this.stage.touches++;
    this.stage?.invalidate();
    this.onChange?.('content');
  }

  /** Anything else changed, here or for what inherits from here. */
  restructure(): void {
    this.revision = 0;
    this.stage?.roster.restructure(this);
    this.onChange?.('structure');
  }

  /** As of the stage's last update. Each read works it out again, so keep it in a variable. */
  get world(): Matrix {
    return this.readWorld((this.#world ??= newMatrix()));
  }

  /** The same, in `out` if it can be: an affine matrix that the caller has at hand. */
  readWorld(out: Matrix): Matrix {
    return this.revision && !this.projective
      ? this.stage!.poses.readWorld(this.slot, out)
      : this.measureWorld();
  }

  /** `transform` times `local`, in an array that may be reused. */
  ownMatrix(): Matrix {
    const { transform, local } = this;
    return transform && local
      ? (mat4.multiply(scratch, transform, local) as Matrix)
      : (transform ?? local ?? IDENTITY);
  }

  /** The world matrix as of now, in a new array. */
  measureWorld(clock = this.stage?.clock): Matrix {
    const world = newMatrix();
    const turn = newMatrix();
    const apply = (node: SceneNode): SceneNode | null => {
      const { spin } = node;
      if (spin) {
        mat4.fromRotation(turn, (spin.angleAt(clock) % 360) * RADIANS_PER_DEGREE, spin.axis);
        mat4.multiply(world, turn, world);
      }
      mat4.multiply(world, node.ownMatrix(), world);
      return node.parent;
    };
    for (let node = apply(this); node;) node = apply(node);
    return world;
  }
}

/** The next node in document order within a subtree. A loop over this cannot overflow the stack. */
export function following(node: SceneNode, root: SceneNode): SceneNode | null {
  if (node.first) return node.first;
  while (node !== root && !node.next) node = node.parent!;
  return node === root ? null : node.next;
}
