import { mat4 } from 'gl-matrix';
import type { Affines } from './affines.js';
import type { RenderPass } from './render-pass.js';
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
import type { SceneGraph } from './scene-graph.js';
import type { ProgramSource, MaterialOverrides } from './material-overrides.js';
import type { Owner } from './types.js';

/** Something other than a shape that takes part in a layer: a camera, a light, a label. */
export interface NodeComponent {
  /** Called for each shown node, in document order, whenever the tree has changed. */
  attach(pass: RenderPass, node: SceneNode): void;
}

export type Change = 'pose' | 'paint' | 'content' | 'structure';

const scratch = newMatrix();

/**
 * One place in a scene's tree. There is a single class, with optional components, so that the loops
 * over all nodes see one object layout. Write a field, then call the method that announces it.
 */
export class SceneNode {
  // What `shift`, `reshape` and `tint` read comes first, so that it shares a cache line. The stage sets the first six.
  graph: SceneGraph | null = null;
  pass: RenderPass | null = null;
  /** Where the stage's tables hold this node's transform, and its shape. */
  index = -1;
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
  firstChild: SceneNode | null = null;
  nextSibling: SceneNode | null = null;
  lastChild: SceneNode | null = null;
  previousSibling: SceneNode | null = null;

  /** Announced by `restructure`, like the next four. */
  hidden = false;
  shape: Shape | null = null;
  overrides: MaterialOverrides | null = null;
  /** The layer that this node's children draw into, if it starts one. */
  childPass: RenderPass | null = null;
  component: NodeComponent | null = null;

  // Derived by the stage and the renderer.
  /** Whether a perspective transform applies, which the tables have no room for. */
  projective = false;
  /** Whether it or an ancestor spins at some rate. */
  rotates = false;
  /** The nearest ancestor that hands down a style or starts a layer. */
  inheritsFrom: SceneNode | null = null;
  /** Whether a texture or vertex colours make the default colour white. */
  whiteByDefault = false;
  lastGoodProgram: ProgramSource | null = null;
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
  setPosition(position: readonly number[]): void {
    const table = this.#openPose();
    if (table) return table.writePosition(this.index, position);
    const local = (this.local ??= newMatrix());
    for (let i = 0; i < 3; i++) local[12 + i] = position[i] ?? 0;
    this.move();
  }

  /** Sets and announces the rotation and scale. */
  setRotationScale(parts: RotationAndScale): void {
    const table = this.#openPose();
    setRotationAndScale(table ? scratch : (this.local ??= newMatrix()), parts);
    if (table) table.write(this.index, scratch, 3);
    else this.move();
  }

  /** Announces a change that is to be made in the stage's table alone, if it can be: `local` would miss the cache. */
  #openPose(): Affines | undefined {
    if (!this.revision || !this.#local || this.transform || this.onChange) return undefined;
    const { transforms } = this.graph!;
    this.#posed = true;
    transforms.mark(this.index);
    this.graph!.invalidate();
    return transforms.own;
  }

  /** Sets and announces the shape's colour in the same way, if it can. Returns whether it did. */
  tint(color: readonly number[]): boolean {
    const { graph } = this;
    if (!this.revision || !this.shown || this.onChange || !graph!.instances.tint(this.row, color))
      return false;
    this.#tinted = this.pass!.dirty = true;
    graph!.invalidate();
    return true;
  }

  /** Takes the transform and colour back from the tables. Call before `stage` changes, or the colour is used. */
  settle(): void {
    if (this.#posed) this.graph!.transforms.own.read(this.index, this.#local!);
    if (this.#tinted) this.graph!.instances.readTint(this.row, this.shape!.color!);
    this.#posed = this.#tinted = false;
  }

  /** Puts this node among a parent's children: after a sibling, or first. */
  insert(parent: SceneNode, after: SceneNode | null = parent.lastChild): void {
    this.parent = parent;
    this.previousSibling = after;
    this.nextSibling = after ? after.nextSibling : parent.firstChild;
    if (after) after.nextSibling = this;
    else parent.firstChild = this;
    if (this.nextSibling) this.nextSibling.previousSibling = this;
    else parent.lastChild = this;
    parent.graph?.lists.adopt(this);
    parent.onChange?.('structure');
  }

  remove(): void {
    const { parent, previousSibling: previous, nextSibling: next } = this;
    if (!parent) return;
    this.graph?.lists.release(this);
    if (previous) previous.nextSibling = next;
    else parent.firstChild = next;
    if (next) next.previousSibling = previous;
    else parent.lastChild = previous;
    this.parent = this.previousSibling = this.nextSibling = null;
    parent.onChange?.('structure');
  }

  /** The transform changed. */
  move(): void {
    this.graph?.move(this);
    this.onChange?.('pose');
  }

  /** The shape's colour, opacity or surface changed. */
  repaint(): void {
    this.graph?.repaint(this);
    this.onChange?.('paint');
  }

  /** Something changed that is read afresh at each draw, such as a uniform's value. */
  touch(): void {
    if (this.pass && this.shown) this.pass.dirty = true;
    if (this.graph) this.graph.touches++;
    this.graph?.invalidate();
    this.onChange?.('content');
  }

  /** Anything else changed, here or for what inherits from here. */
  restructure(): void {
    this.revision = 0;
    this.graph?.lists.restructure(this);
    this.onChange?.('structure');
  }

  /** As of the stage's last update. Each read works it out again, so keep it in a variable. */
  get world(): Matrix {
    return this.readWorld((this.#world ??= newMatrix()));
  }

  /** The same, in `out` if it can be: an affine matrix that the caller has at hand. */
  readWorld(out: Matrix): Matrix {
    return this.revision && !this.projective
      ? this.graph!.transforms.readWorld(this.index, out)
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
  measureWorld(clock = this.graph?.clock): Matrix {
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
  if (node.firstChild) return node.firstChild;
  while (node !== root && !node.nextSibling) node = node.parent!;
  return node === root ? null : node.nextSibling;
}
