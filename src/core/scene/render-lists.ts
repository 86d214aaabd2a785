import {
  DEPTH,
  FLAGS,
  IN_LISTS,
  LINKS,
  NONE,
  PASS,
  REVISED,
  ROOT,
  ROTATES_FIRST,
  ROW,
  TRANSFORM_FLAGS,
} from './hierarchy.js';
import { IndexAllocator } from './index-allocator.js';
import { hasPerspective } from './matrix.js';
import type { SceneNode } from './node.js';
import type { RenderPass } from './render-pass.js';
import type { SceneGraph } from './scene-graph.js';

// Shared by all scenes, so that a node that moves between them never meets a number again.
let lastRevision = 0;

/** What each of a scene's nodes inherits, and the lists of those that are visible, pass by pass. */
export class RenderLists {
  /** The nodes that have a shape, by their `row`. */
  readonly rows = new IndexAllocator();
  /** The `revision` of each of those, or 0 for a row that is free. */
  readonly rowRevisions: number[] = [];
  /** The visible passes in the order in which they end in the document, then the screen. */
  passes: RenderPass[] = [];
  /** The indices of the visible nodes that rotate, less those inside them. */
  rotating: number[] = [];
  /** Changes whenever the lists are made again. */
  revision = 0;
  /** Whether the screen has ever needed a depth or stencil buffer. */
  needsDepth = false;
  /** Whether it has ever had a shape that is not full-screen, and so a use for antialiasing. Unknown while it is empty. */
  hasEdges: boolean | undefined;

  readonly #graph: SceneGraph;
  /** Freed only when the lists are made, so that a shape which has merely moved keeps its row. */
  readonly #vacatedRows = new Set<number>();
  #outdated = true;

  constructor(graph: SceneGraph) {
    this.#graph = graph;
  }

  add(node: SceneNode): void {
    if (node.row !== NONE && this.rows.nodes[node.row] !== node) node.row = NONE;
    this.restructure(node);
  }

  remove(node: SceneNode): void {
    if (node.component && node.shown) node.pass!.dirty = true;
    if (node.row !== NONE) this.#vacatedRows.add(node.row);
    this.#outdated = true;
    this.#graph.invalidate();
  }

  restructure(node: SceneNode): void {
    this.#graph.hierarchy.links[node.index * LINKS + FLAGS] |= REVISED;
    this.#outdated = true;
    this.#graph.invalidate();
  }

  /** Makes the lists again if the tree has changed. It reads the objects only of nodes that changed. */
  update(): void {
    if (!this.#outdated) return;
    const { hierarchy, screen } = this.#graph;
    const { links, nodes } = hierarchy;
    this.revision = ++lastRevision;
    this.#outdated = false;
    this.passes = [];
    this.rotating = [];
    this.#freeRows();
    let revisedDepth = NONE;
    for (let index = ROOT; index !== NONE; index = hierarchy.following(index, ROOT)) {
      const at = index * LINKS;
      if (revisedDepth === NONE || links[at + DEPTH] <= revisedDepth)
        revisedDepth = links[at + FLAGS] & REVISED ? links[at + DEPTH] : NONE;
      if (revisedDepth !== NONE) this.#revise(nodes[index]!);
      if (links[at + ROW] !== NONE && links[at + PASS] !== NONE)
        nodes[links[at + PASS]]!.childPass!.rows.push(links[at + ROW]);
      if (links[at + FLAGS] & ROTATES_FIRST) this.rotating.push(index);
      if (links[at + FLAGS] & IN_LISTS) this.#listInPass(nodes[index]!);
    }
    for (const [order, pass] of this.passes.entries()) {
      pass.order = order;
      for (const node of pass.components) node.component!.attach(pass, node);
    }
    this.needsDepth ||= !!screen.camera?.depth;
  }

  #listInPass(node: SceneNode): void {
    const { pass, childPass } = node;
    if (node.component) pass!.components.push(node);
    if (!childPass) return;
    // Just before the pass around it, which may read it.
    this.passes.splice(this.passes.lastIndexOf(pass!), 0, childPass);
    childPass.clearLists(this.rows);
  }

  /** Works out what a node inherits from its parent, and notes in the hierarchy what the lists need of it. */
  #revise(node: SceneNode): void {
    const { parent, shape, component, childPass, index } = node;
    const { hierarchy, screen, transforms } = this.#graph;
    if (component && node.pass) node.pass.dirty = true;
    node.revision = this.revision;
    node.shown = !parent || (parent.shown && !node.hidden);
    node.projective = hasPerspective(node.transform) || !!parent?.projective;
    node.rotates = !!(node.spin?.rate || parent?.rotates);
    if (childPass) {
      childPass.dirty = true;
      childPass.nodeIndex = index;
    }
    if (parent) {
      node.pass = parent.childPass ?? parent.pass;
      node.inheritsFrom =
        parent.childPass || (parent.overrides && !parent.shape) ? parent : parent.inheritsFrom;
      const inherited = childPass ? undefined : parent.state?.passedOn;
      node.state = node.stateOverrides?.(node, inherited) ?? inherited;
    }
    if (shape) {
      if (node.row === NONE) node.row = this.rows.take(node);
      this.rowRevisions[node.row] = this.revision;
    }
    if (node.pass === screen && !childPass) {
      this.needsDepth ||= !!(shape?.state.depthTest || shape?.state.depthWrite || shape?.usesStencil);
      // A group or a model counts before it has shapes, which spares a change of context when they come.
      this.hasEdges ||= !shape?.fullscreen || !!node.overrides?.vertex;
    }
    const { links } = hierarchy;
    const at = index * LINKS;
    links[at + ROW] = shape ? node.row : NONE;
    links[at + PASS] = node.shown && (shape ?? component) ? node.pass!.nodeIndex : NONE;
    links[at + FLAGS] &= TRANSFORM_FLAGS;
    if (node.shown && node.rotates && !parent!.rotates) links[at + FLAGS] |= ROTATES_FIRST;
    if (node.shown && (component ?? childPass)) links[at + FLAGS] |= IN_LISTS;
    transforms.markMoved(index);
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
