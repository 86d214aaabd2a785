import { mat4 } from 'gl-matrix';
import { FIRST_CHILD, NEXT_SIBLING, NONE, PARENT, PREVIOUS_SIBLING } from './hierarchy.js';
import { defaultLevel, type InstanceValues } from './instance-data.js';
import type { MaterialOverrides, ProgramSource } from './material-overrides.js';
import {
  hasPerspective,
  IDENTITY,
  newMatrix,
  setRotationAndScale,
  type Matrix,
  type RotationAndScale,
} from './matrix.js';
import type { NodeState, StateOverrides } from './node-state.js';
import type { RenderPass } from './render-pass.js';
import type { SceneGraph } from './scene-graph.js';
import type { Shape } from './shape.js';
import type { Spin } from './spin.js';
import type { Owner, Rgba } from './types.js';

/** Something other than a shape that takes part in a pass, such as a camera or a light. */
export interface NodeComponent {
  /** Whether `<gl-use>` copies it. */
  readonly repeats?: boolean;
  /** Called for each visible node, in document order, whenever the tree has changed. */
  attach(pass: RenderPass, node: SceneNode): void;
}

export type Change = 'transform' | 'color' | 'content' | 'structure';

const scratch = newMatrix();

/**
 * A handle to one place in a scene's tree. While it is in a scene, its links, local matrix and colour are stored
 * in the scene graph's arrays; outside one, it has no links and carries the rest itself.
 *
 * There is a single class, with optional parts, so that loops over all nodes see one object layout.
 */
export class SceneNode {
  // What the setters read comes first, so that it shares a cache line.
  graph: SceneGraph | null = null;
  /** The pass that it is drawn in. */
  pass: RenderPass | null = null;
  /** Its place in the graph's arrays. */
  index = NONE;
  /** Its row in the instance data, if it has a shape. */
  row = NONE;
  shown = false;
  /** Changes whenever the way to draw it may have. It is 0 until the render lists have seen the change. */
  revision = 0;
  onChange: ((change: Change) => void) | null = null;
  hasColor = false;
  /** Whether a texture or vertex colours make the default colour white. */
  whiteByDefault = false;
  #opacity = 1;

  // After writing one of these, call `restructure`.
  hidden = false;
  shape: Shape | null = null;
  overrides: MaterialOverrides | null = null;
  stateOverrides: StateOverrides | undefined;
  /** The pass that its children draw into, if it starts one. */
  childPass: RenderPass | null = null;
  component: NodeComponent | null = null;

  // Derived by the render lists and the renderer.
  /** Whether a transform with perspective applies, which the instance data has no room for. */
  projective = false;
  /** Whether it or an ancestor spins at some rate. */
  rotates = false;
  /** The nearest ancestor that has overrides for its descendants, or starts a pass. */
  inheritsFrom: SceneNode | null = null;
  state: NodeState | undefined;
  lastGoodProgram: ProgramSource | null = null;
  /** What its material keeps in the instance data, beside its matrix and colour. */
  instanceValues: readonly InstanceValues[] | null = null;

  #transform: Matrix | null = null;
  #spin: Spin | null = null;
  #carriedLocal: Matrix | null = null;
  #carriedColor: Rgba | null = null;

  constructor(readonly owner: Owner) {}

  get parent(): SceneNode | null {
    return this.#related(PARENT);
  }

  get firstChild(): SceneNode | null {
    return this.#related(FIRST_CHILD);
  }

  get nextSibling(): SceneNode | null {
    return this.#related(NEXT_SIBLING);
  }

  get previousSibling(): SceneNode | null {
    return this.#related(PREVIOUS_SIBLING);
  }

  get children(): SceneNode[] {
    const children: SceneNode[] = [];
    for (let child = this.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  /** Position, rotation and scale. The getter returns a copy. */
  get local(): Matrix {
    return this.graph?.transforms.getLocal(this.index) ?? (this.#carriedLocal ?? IDENTITY).slice();
  }

  set local(matrix: Matrix) {
    if (this.graph) this.graph.transforms.setLocal(this.index, matrix);
    else this.#carriedLocal = matrix.slice();
    this.#announce('transform');
  }

  setPosition(position: readonly number[]): void {
    if (this.graph) this.graph.transforms.setPosition(this.index, position);
    else for (let i = 0; i < 3; i++) (this.#carriedLocal ??= newMatrix())[12 + i] = position[i] ?? 0;
    this.#announce('transform');
  }

  setRotationScale(parts: RotationAndScale): void {
    setRotationAndScale(this.graph ? scratch : (this.#carriedLocal ??= newMatrix()), parts);
    this.graph?.transforms.setLocal(this.index, scratch, 3);
    this.#announce('transform');
  }

  /** Applied after `local`. */
  get transform(): Matrix | null {
    return this.#transform;
  }

  set transform(matrix: Matrix | null) {
    const changesKind = hasPerspective(matrix) !== hasPerspective(this.#transform);
    this.#transform = matrix;
    this.graph?.transforms.setHasTransform(this.index, !!matrix);
    if (changesKind) this.restructure();
    this.#announce('transform');
  }

  /** Applied before `local`. Assign it again after changing it. */
  get spin(): Spin | null {
    return this.#spin;
  }

  set spin(spin: Spin | null) {
    this.#spin = spin;
    if (spin) this.graph?.updateSpin(this);
    this.#announce('transform');
  }

  /** The world matrix as of now, in a new array. */
  get world(): Matrix {
    return this.getWorld(newMatrix());
  }

  getWorld(out: Matrix): Matrix {
    if (this.graph) return this.graph.getWorld(this.index, out);
    return mat4.multiply(out, this.#transform ?? IDENTITY, this.local) as Matrix;
  }

  /** Its own colour or else the default, in a new array. */
  get color(): Rgba {
    if (this.hasColor) return this.graph?.instances.getColor(this.index) ?? [...this.#carriedColor!];
    const level = defaultLevel(this.whiteByDefault);
    return [level, level, level, 1];
  }

  /** Takes three or four numbers, or null for the default. */
  setColor(color: readonly number[] | null): void {
    this.hasColor = !!color;
    if (this.graph && color) this.graph.instances.setColor(this.index, color);
    else this.#carriedColor = color && [color[0], color[1], color[2], color[3] ?? 1];
    this.#repaint();
  }

  get opacity(): number {
    return this.#opacity;
  }

  set opacity(opacity: number) {
    this.#opacity = opacity;
    this.#repaint();
  }

  /** The alpha that it is drawn with. */
  get alpha(): number {
    return this.color[3] * this.#opacity;
  }

  /** Adds it to the children of a node that is in a scene: after a sibling, first for null, and by default last. */
  insert(parent: SceneNode, after: SceneNode | null = parent.children.at(-1) ?? null): void {
    this.joinGraph(parent.graph!, parent.index, after?.index ?? NONE);
    parent.onChange?.('structure');
  }

  /** Takes it and all its descendants out of the scene, and unlinks them from one another. */
  remove(): void {
    const { graph, parent } = this;
    if (!parent) return;
    for (const node of graph!.hierarchy.remove(this.index)) node.#leaveGraph();
    parent.onChange?.('structure');
  }

  /** For `insert`, and for a graph's root. */
  joinGraph(graph: SceneGraph, parent: number, previous: number): void {
    const index = (this.index = graph.hierarchy.add(this, parent, previous));
    this.graph = graph;
    graph.transforms.reserve(index);
    graph.transforms.setLocal(index, this.#carriedLocal ?? IDENTITY);
    if (this.#transform) graph.transforms.setHasTransform(index, true);
    if (this.#spin) graph.updateSpin(this);
    if (this.#carriedColor) graph.instances.setColor(index, this.#carriedColor);
    this.#carriedLocal = this.#carriedColor = null;
    graph.lists.add(this);
  }

  /** Announces a change to something that is read at each draw, such as a uniform's value. */
  touch(): void {
    if (this.shown) this.pass!.dirty = true;
    if (this.instanceValues) this.graph?.touched.add(this);
    this.#announce('content');
  }

  /** Announces any other change, to this node or to what inherits from it. */
  restructure(): void {
    this.revision = 0;
    this.graph?.lists.restructure(this);
    this.onChange?.('structure');
  }

  #leaveGraph(): void {
    this.#carriedLocal = this.local;
    this.#carriedColor = this.hasColor ? this.color : null;
    this.graph!.forget(this);
    // It must neither keep the scene alive nor ask it for frames.
    this.graph = this.pass = this.inheritsFrom = null;
    this.shown = false;
    this.revision = 0;
  }

  #repaint(): void {
    // A node that is still to be revised has its row written then.
    if (this.revision && this.row !== NONE) {
      if (this.shown) this.pass!.dirty = true;
      if (this.graph!.instances.writeColor(this)) this.restructure();
    }
    this.#announce('color');
  }

  #announce(change: Change): void {
    this.graph?.invalidate();
    this.onChange?.(change);
  }

  #related(field: number): SceneNode | null {
    return this.graph && this.graph.hierarchy.related(this.index, field);
  }
}

/** The next node in document order within a subtree. A loop over this cannot overflow the stack. */
export function following(node: SceneNode, root: SceneNode): SceneNode | null {
  const { hierarchy } = root.graph!;
  return hierarchy.nodes[hierarchy.following(node.index, root.index)] ?? null;
}
