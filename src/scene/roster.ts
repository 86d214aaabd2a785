import { isAffine } from './affines.js';
import type { Layer } from './layer.js';
import type { Matrix } from './matrix.js';
import { following, type SceneNode } from './node.js';
import {
  DEPTH,
  FLAGS,
  IN_LISTS,
  LAYER,
  LINKS,
  MOVED,
  NONE,
  type Outline,
  REVISED,
  ROOT,
  ROW,
  TURNS_FIRST,
} from './outline.js';
import { Slots } from './slots.js';
import type { Stage } from './stage.js';

// Shared by all stages, so that a node that moves between them never meets a number again.
let lastRevision = 0;

export const isProjective = (node: SceneNode, own: Matrix): boolean =>
  !isAffine(own) || !!node.parent?.projective;

/** Which nodes a stage has, what each inherits, and the lists of those that are shown. */
export class Roster {
  /** Every node, by its `slot`. */
  readonly slots = new Slots();
  /** The nodes that have a shape, by their `row`. */
  readonly rows = new Slots();
  /** The `revision` of each of those, or 0 for a row that is free. */
  readonly rowRevisions: number[] = [];
  /** The shown passes in the order in which they end in the document, then the screen. */
  layers: Layer[] = [];
  /** The slots of the shown nodes that turn, less those inside them. */
  spinning: number[] = [];
  /** Changes whenever the lists are made again. */
  revision = 0;
  /** Whether the screen has ever had need of a depth or stencil buffer. */
  needsDepth = false;
  /** Whether it has ever had more than shapes that cover it, and so a use for antialiasing. Unknown while it is empty. */
  hasEdges: boolean | undefined;

  readonly #stage: Stage;
  readonly #outline: Outline;
  /** Freed only when the lists are made, so that a shape which has merely moved keeps its row. */
  readonly #vacatedRows = new Set<number>();
  #restructured = true;

  constructor(stage: Stage, outline: Outline) {
    this.#stage = stage;
    this.#outline = outline;
  }

  /** Takes in a subtree that has been put into the tree. */
  adopt(top: SceneNode): void {
    for (let node: SceneNode | null = top; node; node = following(node, top)) {
      node.stage = this.#stage;
      node.slot = this.slots.take(node);
      if (node.row !== NONE && this.rows.nodes[node.row] !== node) node.row = NONE;
      this.#outline.link(node.slot, node.parent?.slot ?? NONE, node.previous?.slot ?? NONE);
      this.#stage.poses.reserve(node.slot);
    }
    this.restructure(top);
  }

  /** Lets go of a subtree, which must then neither keep this stage alive nor ask it for frames. */
  release(top: SceneNode): void {
    this.#outline.unlink(top.slot);
    for (let node: SceneNode | null = top; node; node = following(node, top)) {
      if (node.feature && node.shown) node.layer!.dirty = true;
      if (node.row !== NONE) this.#vacatedRows.add(node.row);
      node.settle();
      this.#outline.clear(node.slot);
      this.slots.free(node.slot);
      node.stage = node.layer = node.styledAncestor = null;
      node.shown = false;
      node.revision = 0;
    }
    this.#restructured = true;
    this.#stage.invalidate();
  }

  restructure(node: SceneNode): void {
    this.#outline.links[node.slot * LINKS + FLAGS] |= REVISED;
    this.#restructured = true;
    this.#stage.invalidate();
  }

  /** Makes the lists again if the tree has changed. It reads the objects only of nodes that changed. */
  relist(): void {
    if (!this.#restructured) return;
    const outline = this.#outline;
    const { links } = outline;
    const { nodes } = this.slots;
    this.revision = ++lastRevision;
    this.layers = [];
    this.#restructured = false;
    this.spinning = [];
    this.#stage.poses.forget();
    this.#freeRows();
    let revisedDepth = NONE;
    for (let slot = ROOT; slot !== NONE; slot = outline.following(slot, ROOT)) {
      const at = slot * LINKS;
      if (revisedDepth === NONE || links[at + DEPTH] <= revisedDepth)
        revisedDepth = links[at + FLAGS] & REVISED ? links[at + DEPTH] : NONE;
      if (revisedDepth !== NONE) this.#revise(nodes[slot]!);
      if (links[at + ROW] !== NONE && links[at + LAYER] !== NONE)
        nodes[links[at + LAYER]]!.pass!.rows.push(links[at + ROW]);
      if (links[at + FLAGS] & TURNS_FIRST) this.spinning.push(slot);
      if (links[at + FLAGS] & IN_LISTS) this.#listInLayer(nodes[slot]!);
    }
    for (const [index, layer] of this.layers.entries()) {
      layer.index = index;
      layer.camera = layer.shading = undefined;
      for (const node of layer.features) node.feature!.enlist(layer, node);
    }
    this.needsDepth ||= !!this.#stage.screen.camera?.depth;
  }

  #listInLayer(node: SceneNode): void {
    const { layer, pass } = node;
    if (node.feature) layer!.features.push(node);
    if (!pass) return;
    // Just before the layer around it, which may read it.
    this.layers.splice(this.layers.lastIndexOf(layer!), 0, pass);
    pass.clearLists(this.rows);
  }

  /** Takes over what a node inherits from its parent, and notes in the outline what the lists need of it. */
  #revise(node: SceneNode): void {
    const { parent, shape, feature, pass, slot } = node;
    if (feature && node.layer) node.layer.dirty = true;
    node.revision = this.revision;
    node.shown = !parent || (parent.shown && !node.hidden);
    node.projective = isProjective(node, node.ownMatrix());
    node.turns = !!(node.spin?.rate || parent?.turns);
    if (pass) {
      pass.dirty = true;
      pass.slot = slot;
    }
    if (parent) {
      node.layer = parent.pass ?? parent.layer;
      node.styledAncestor = parent.pass || (parent.style && !parent.shape) ? parent : parent.styledAncestor;
    }
    if (shape) {
      if (node.row === NONE) node.row = this.rows.take(node);
      this.rowRevisions[node.row] = this.revision;
      this.#stage.paints.outdate(node.row);
    }
    if (node.layer === this.#stage.screen && !pass) {
      this.needsDepth ||= !!(shape?.depthTest || shape?.depthWrite || shape?.mayPaintOnce);
      // A group or a model counts before it has shapes, which spares a change of context when they come.
      this.hasEdges ||= !shape?.covers || !!node.style?.vertex;
    }

    const { links } = this.#outline;
    const at = slot * LINKS;
    links[at + ROW] = shape ? node.row : NONE;
    links[at + LAYER] = node.shown && (shape ?? feature) ? node.layer!.slot : NONE;
    links[at + FLAGS] &= MOVED;
    if (node.shown && node.turns && !parent!.turns) links[at + FLAGS] |= TURNS_FIRST;
    if (node.shown && (feature ?? pass)) links[at + FLAGS] |= IN_LISTS;
    this.#stage.move(node);
  }

  #freeRows(): void {
    for (const row of this.#vacatedRows) {
      const node = this.rows.nodes[row]!;
      if (node.stage === this.#stage && node.row === row) continue;
      this.rows.free(row);
      this.rowRevisions[row] = 0;
    }
    this.#vacatedRows.clear();
  }
}
