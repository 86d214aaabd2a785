import { isAffine } from './affines.js';
import type { RenderPass } from './render-pass.js';
import type { Matrix } from './matrix.js';
import { following, type SceneNode } from './node.js';
import {
  DEPTH,
  FLAGS,
  IN_LISTS,
  PASS,
  LINKS,
  MOVED,
  NONE,
  type FlatHierarchy,
  REVISED,
  ROOT,
  ROW,
  TURNS_FIRST,
} from './hierarchy.js';
import { IndexAllocator } from './index-allocator.js';
import type { SceneGraph } from './scene-graph.js';

// Shared by all stages, so that a node that moves between them never meets a number again.
let lastRevision = 0;

export const isProjective = (node: SceneNode, own: Matrix): boolean =>
  !isAffine(own) || !!node.parent?.projective;

/** Which nodes a stage has, what each inherits, and the lists of those that are shown. */
export class RenderLists {
  /** Every node, by its `slot`. */
  readonly indices = new IndexAllocator();
  /** The nodes that have a shape, by their `row`. */
  readonly rows = new IndexAllocator();
  /** The `revision` of each of those, or 0 for a row that is free. */
  readonly rowRevisions: number[] = [];
  /** The shown passes in the order in which they end in the document, then the screen. */
  passes: RenderPass[] = [];
  /** The slots of the shown nodes that turn, less those inside them. */
  spinning: number[] = [];
  /** Changes whenever the lists are made again. */
  revision = 0;
  /** Whether the screen has ever had need of a depth or stencil buffer. */
  needsDepth = false;
  /** Whether it has ever had more than shapes that cover it, and so a use for antialiasing. Unknown while it is empty. */
  hasEdges: boolean | undefined;

  readonly #graph: SceneGraph;
  readonly #hierarchy: FlatHierarchy;
  /** Freed only when the lists are made, so that a shape which has merely moved keeps its row. */
  readonly #vacatedRows = new Set<number>();
  #restructured = true;

  constructor(graph: SceneGraph, hierarchy: FlatHierarchy) {
    this.#graph = graph;
    this.#hierarchy = hierarchy;
  }

  /** Takes in a subtree that has been put into the tree. */
  adopt(top: SceneNode): void {
    for (let node: SceneNode | null = top; node; node = following(node, top)) {
      node.graph = this.#graph;
      node.index = this.indices.take(node);
      if (node.row !== NONE && this.rows.nodes[node.row] !== node) node.row = NONE;
      this.#hierarchy.link(node.index, node.parent?.index ?? NONE, node.previousSibling?.index ?? NONE);
      this.#graph.transforms.reserve(node.index);
    }
    this.restructure(top);
  }

  /** Lets go of a subtree, which must then neither keep this stage alive nor ask it for frames. */
  release(top: SceneNode): void {
    this.#hierarchy.unlink(top.index);
    for (let node: SceneNode | null = top; node; node = following(node, top)) {
      if (node.component && node.shown) node.pass!.dirty = true;
      if (node.row !== NONE) this.#vacatedRows.add(node.row);
      node.settle();
      this.#hierarchy.clear(node.index);
      this.indices.free(node.index);
      node.graph = node.pass = node.inheritsFrom = null;
      node.shown = false;
      node.revision = 0;
    }
    this.#restructured = true;
    this.#graph.invalidate();
  }

  restructure(node: SceneNode): void {
    this.#hierarchy.links[node.index * LINKS + FLAGS] |= REVISED;
    this.#restructured = true;
    this.#graph.invalidate();
  }

  /** Makes the lists again if the tree has changed. It reads the objects only of nodes that changed. */
  update(): void {
    if (!this.#restructured) return;
    const hierarchy = this.#hierarchy;
    const { links } = hierarchy;
    const { nodes } = this.indices;
    this.revision = ++lastRevision;
    this.passes = [];
    this.#restructured = false;
    this.spinning = [];
    this.#graph.transforms.forget();
    this.#freeRows();
    let revisedDepth = NONE;
    for (let index = ROOT; index !== NONE; index = hierarchy.following(index, ROOT)) {
      const at = index * LINKS;
      if (revisedDepth === NONE || links[at + DEPTH] <= revisedDepth)
        revisedDepth = links[at + FLAGS] & REVISED ? links[at + DEPTH] : NONE;
      if (revisedDepth !== NONE) this.#revise(nodes[index]!);
      if (links[at + ROW] !== NONE && links[at + PASS] !== NONE)
        nodes[links[at + PASS]]!.childPass!.rows.push(links[at + ROW]);
      if (links[at + FLAGS] & TURNS_FIRST) this.spinning.push(index);
      if (links[at + FLAGS] & IN_LISTS) this.#listInPass(nodes[index]!);
    }
    for (const [index, pass] of this.passes.entries()) {
      pass.order = index;
      pass.camera = pass.shading = undefined;
      for (const node of pass.components) node.component!.attach(pass, node);
    }
    this.needsDepth ||= !!this.#graph.screen.camera?.depth;
  }

  #listInPass(node: SceneNode): void {
    const { pass, childPass } = node;
    if (node.component) pass!.components.push(node);
    if (!childPass) return;
    // Just before the layer around it, which may read it.
    this.passes.splice(this.passes.lastIndexOf(pass!), 0, childPass);
    childPass.clearLists(this.rows);
  }

  /** Takes over what a node inherits from its parent, and notes in the outline what the lists need of it. */
  #revise(node: SceneNode): void {
    const { parent, shape, component, childPass, index } = node;
    if (component && node.pass) node.pass.dirty = true;
    node.revision = this.revision;
    node.shown = !parent || (parent.shown && !node.hidden);
    node.projective = isProjective(node, node.ownMatrix());
    node.rotates = !!(node.spin?.rate || parent?.rotates);
    if (childPass) {
      childPass.dirty = true;
      childPass.nodeIndex = index;
    }
    if (parent) {
      node.pass = parent.childPass ?? parent.pass;
      node.inheritsFrom =
        parent.childPass || (parent.overrides && !parent.shape) ? parent : parent.inheritsFrom;
    }
    if (shape) {
      if (node.row === NONE) node.row = this.rows.take(node);
      this.rowRevisions[node.row] = this.revision;
      this.#graph.instances.outdate(node.row);
    }
    if (node.pass === this.#graph.screen && !childPass) {
      this.needsDepth ||= !!(shape?.depthTest || shape?.depthWrite || shape?.mayPaintOnce);
      // A group or a model counts before it has shapes, which spares a change of context when they come.
      this.hasEdges ||= !shape?.fullscreen || !!node.overrides?.vertex;
    }

    const { links } = this.#hierarchy;
    const at = index * LINKS;
    links[at + ROW] = shape ? node.row : NONE;
    links[at + PASS] = node.shown && (shape ?? component) ? node.pass!.nodeIndex : NONE;
    links[at + FLAGS] &= MOVED;
    if (node.shown && node.rotates && !parent!.rotates) links[at + FLAGS] |= TURNS_FIRST;
    if (node.shown && (component ?? childPass)) links[at + FLAGS] |= IN_LISTS;
    this.#graph.move(node);
  }

  #freeRows(): void {
    for (const row of this.#vacatedRows) {
      const node = this.rows.nodes[row]!;
      if (node.graph === this.#graph && node.row === row) continue;
      this.rows.free(row);
      this.rowRevisions[row] = 0;
    }
    this.#vacatedRows.clear();
  }
}
