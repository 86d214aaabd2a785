import { isAffine } from './affines.js';
import { Clock } from './clock.js';
import { Layer } from './layer.js';
import type { Matrix } from './matrix.js';
import { following, type SceneNode } from './node.js';
import {
  DEPTH,
  FLAGS,
  LAYER,
  LINKS,
  MOVED,
  NONE,
  Outline,
  REVISED,
  ROOT,
  ROW,
  IN_LISTS,
  TURNS_FIRST,
} from './outline.js';
import { Paints } from './paints.js';
import { Pointer } from './pointer.js';
import { Poses } from './poses.js';
import { Slots } from './slots.js';

/** Runs before each frame, and returns whether it wants another. */
export type Ticker = (clock: Clock) => boolean;

// Shared by all stages, so that a node that moves between them never meets a number again.
let lastRevision = 0;

const isProjective = (node: SceneNode, own: Matrix): boolean => !isAffine(own) || !!node.parent?.projective;

/** A scene's tree, and what is derived from it: lists of shapes, world matrices and tables. */
export class Stage {
  readonly #outline = new Outline();
  readonly screen: Layer;
  readonly clock = new Clock();
  readonly pointer = new Pointer();
  readonly poses = new Poses(this.#outline);
  readonly paints = new Paints();
  /** The nodes that have a shape, by their `row`. */
  readonly rows = new Slots();
  /** The `revision` of each of those, or 0 for a row that is free. */
  readonly rowRevisions: number[] = [];
  readonly tickers = new Set<Ticker>();
  /** The shown passes in the order in which they end in the document, then the screen. */
  layers: Layer[] = [];
  /** Changes whenever the lists are made again. */
  revision = 0;
  /** Drawing-buffer pixels to a CSS pixel. */
  pixelRatio = 1;
  /** Counts the changes to values that are read at each draw. */
  touches = 0;
  /** Whether the screen has ever had need of a depth or stencil buffer. */
  needsDepth = false;
  /** Whether it has ever had a shape that does not cover it, and so a use for antialiasing. Unknown until it has any. */
  hasEdges: boolean | undefined;
  /** How many things are still to arrive. */
  loading = 0;
  /** Whether anything changed since the frame began. */
  dirty = true;

  readonly #slots = new Slots();
  /** Freed only when the lists are made, so that a shape which has merely moved keeps its row. */
  readonly #vacatedRows = new Set<number>();
  readonly #onDirty: () => void;
  #restructured = true;
  /** The slots of the shown nodes that turn, less those inside them. */
  #spinning: number[] = [];
  /** A change of rate takes effect at the time of the next frame, which is not known until then. */
  readonly #respun = new Set<SceneNode>();
  #epoch = 0;

  constructor(
    readonly root: SceneNode,
    onDirty: () => void,
  ) {
    this.#onDirty = onDirty;
    root.pass = root.layer = this.screen = new Layer(root.owner);
    this.adopt(root);
  }

  /** Whether any shown node moves with the clock. */
  get moving(): boolean {
    return this.#spinning.length > 0;
  }

  invalidate(): void {
    if (this.dirty) return;
    this.dirty = true;
    this.#onDirty();
  }

  /** Takes in a subtree that has been put into the tree. */
  adopt(top: SceneNode): void {
    for (let node: SceneNode | null = top; node; node = following(node, top)) {
      node.stage = this;
      node.slot = this.#slots.take(node);
      if (node.row !== NONE && this.rows.nodes[node.row] !== node) node.row = NONE;
      this.#outline.link(node.slot, node.parent?.slot ?? NONE, node.previous?.slot ?? NONE);
      this.poses.reserve(node.slot);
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
      this.#respun.delete(node);
      this.#outline.clear(node.slot);
      this.#slots.free(node.slot);
      node.stage = node.layer = node.styledAncestor = null;
      node.shown = false;
      node.revision = 0;
    }
    this.#restructured = true;
    this.invalidate();
  }

  restructure(node: SceneNode): void {
    this.#outline.links[node.slot * LINKS + FLAGS] |= REVISED;
    this.#restructured = true;
    this.invalidate();
  }

  move(node: SceneNode): void {
    const matrix = node.ownMatrix();
    this.poses.own.write(node.slot, matrix);
    this.poses.mark(node.slot);
    if (node.revision && node.projective !== isProjective(node, matrix)) node.restructure();
    if (node.spin) this.#respun.add(node);
    this.invalidate();
  }

  repaint(node: SceneNode): void {
    // Translucency decides the order of drawing and, under an author's shader, the program.
    if (node.row !== NONE && node.shape && this.paints.write(node)) node.restructure();
    if (node.shown) node.layer!.dirty = true;
    this.invalidate();
  }

  /** Counts something as loading until the returned function is called. */
  awaitLoad(): () => void {
    let waiting = true;
    this.loading++;
    return () => {
      if (!waiting) return;
      waiting = false;
      this.loading--;
      this.invalidate();
    };
  }

  /** Brings all that is derived up to date, at a cost that follows what changed. */
  update(): void {
    const { clock, poses } = this;
    this.relist();
    if (this.#epoch !== (this.#epoch = clock.epoch)) {
      for (const node of this.#slots.nodes) if (node?.spin) this.#respun.add(node);
    }
    for (const { spin, slot } of this.#respun) {
      if (spin) poses.setSpin(slot, spin.axis, spin.startAngle(clock), spin.rate);
    }
    if (this.#respun.size) this.#respun.clear();
    poses.update(clock.time, this.#spinning);
    for (const layer of this.layers) {
      layer.dirty ||= !!poses.movedLayers[layer.slot];
      poses.movedLayers[layer.slot] = 0;
    }
  }

  /** The part of `update` that does not depend on the time. It reads the objects only of nodes that changed. */
  relist(): void {
    if (!this.#restructured) return;
    const outline = this.#outline;
    const { links } = outline;
    const { nodes } = this.#slots;
    this.revision = ++lastRevision;
    this.layers = [];
    this.#restructured = false;
    this.#spinning = [];
    this.poses.forget();
    this.#freeRows();
    let revisedDepth = NONE;
    for (let slot = ROOT; slot !== NONE; slot = outline.following(slot, ROOT)) {
      const at = slot * LINKS;
      if (revisedDepth === NONE || links[at + DEPTH] <= revisedDepth)
        revisedDepth = links[at + FLAGS] & REVISED ? links[at + DEPTH] : NONE;
      if (revisedDepth !== NONE) this.#revise(nodes[slot]!);
      if (links[at + ROW] !== NONE && links[at + LAYER] !== NONE)
        nodes[links[at + LAYER]]!.pass!.rows.push(links[at + ROW]);
      if (links[at + FLAGS] & TURNS_FIRST) this.#spinning.push(slot);
      if (links[at + FLAGS] & IN_LISTS) this.#listInLayer(nodes[slot]!);
    }
    for (const [index, layer] of this.layers.entries()) {
      layer.index = index;
      layer.camera = layer.shading = undefined;
      for (const node of layer.features) node.feature!.enlist(layer, node);
    }
    this.needsDepth ||= !!this.screen.camera?.depth;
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
      this.paints.outdate(node.row);
      if (node.layer === this.screen) {
        this.needsDepth ||= !!(shape.depthTest || shape.depthWrite || shape.mayPaintOnce);
        this.hasEdges ||= !shape.covers || !!node.style?.vertex;
      }
    }

    const { links } = this.#outline;
    const at = slot * LINKS;
    links[at + ROW] = shape ? node.row : NONE;
    links[at + LAYER] = node.shown && (shape ?? feature) ? node.layer!.slot : NONE;
    links[at + FLAGS] &= MOVED;
    if (node.shown && node.turns && !parent!.turns) links[at + FLAGS] |= TURNS_FIRST;
    if (node.shown && (feature ?? pass)) links[at + FLAGS] |= IN_LISTS;
    this.move(node);
  }

  #freeRows(): void {
    for (const row of this.#vacatedRows) {
      const node = this.rows.nodes[row]!;
      if (node.stage === this && node.row === row) continue;
      this.rows.free(row);
      this.rowRevisions[row] = 0;
    }
    this.#vacatedRows.clear();
  }
}
