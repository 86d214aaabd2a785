import { isAffine } from './affines.js';
import { Clock } from './clock.js';
import { Layer } from './layer.js';
import type { Matrix } from './matrix.js';
import { following, type SceneNode } from './node.js';
import { Paints } from './paints.js';
import { Pointer } from './pointer.js';
import { NONE, Poses } from './poses.js';
import { Slots } from './slots.js';

/** Runs before each frame, and returns whether it wants another. */
export type Ticker = (clock: Clock) => boolean;

// Shared by all stages, so that a node that moves between them never meets a number again.
let lastRevision = 0;

const isProjective = (node: SceneNode, own: Matrix): boolean => !isAffine(own) || !!node.parent?.projective;

/** A scene's tree, and what is derived from it: lists of shapes, world matrices and tables. */
export class Stage {
  readonly screen: Layer;
  readonly clock = new Clock();
  readonly pointer = new Pointer();
  readonly poses = new Poses();
  readonly paints = new Paints();
  /** The nodes that have a shape, by their `row`. */
  readonly rows = new Slots();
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
  /** How many things are still to arrive. */
  loading = 0;
  /** Whether anything changed since the frame began. */
  dirty = false;

  readonly #slots = new Slots();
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
    root.stage = this;
    root.pass = root.layer = this.screen = new Layer(root.owner);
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

  restructure(): void {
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
    for (const { spin, slot, stage } of this.#respun) {
      if (spin && stage === this) poses.setSpin(slot, spin.axis, spin.startAngle(clock), spin.rate);
    }
    if (this.#respun.size) this.#respun.clear();
    poses.update(clock.time, this.#spinning);
    for (const layer of this.layers) {
      layer.dirty ||= poses.movedLayers[layer.number] === true;
      poses.movedLayers[layer.number] = false;
    }
  }

  /** The part of `update` that does not depend on the time. */
  relist(): void {
    if (!this.#restructured) return;
    const { root, rows, poses } = this;
    const revision = (this.revision = ++lastRevision);
    const layers: Layer[] = (this.layers = []);

    this.#restructured = false;
    this.#spinning = [];
    for (let node: SceneNode | null = root; node; node = following(node, root)) {
      const { parent, previous, pass, shape, feature } = node;
      const revised = !node.revision || parent?.revision === revision;
      if (revised) this.#revise(node, revision);
      const layer = node.layer!;
      const slot = (node.slot = this.#slots.keep(node, node.slot, revision));
      node.row = shape ? rows.keep(node, node.row, revision) : NONE;
      const seen = node.shown && (shape ?? feature);
      poses.link(slot, parent?.slot ?? NONE, previous?.slot ?? NONE, node.row, seen ? layer.number : NONE);
      if (revised) {
        poses.setSpin(slot);
        this.move(node);
      }
      if (!node.shown) continue;
      if (shape) layer.shapes.push(node);
      if (feature) layer.features.push(node);
      if (node.turns && !parent!.turns) this.#spinning.push(slot);
      if (pass) {
        pass.number = layers.length;
        // Just before the layer around it, which may read it.
        layers.splice(layers.lastIndexOf(layer), 0, pass);
        pass.shapes = [];
        pass.features = [];
      }
    }
    rows.sweep(revision);
    this.#slots.sweep(revision, (node, slot) => this.#forget(node, slot));
    for (const [index, layer] of layers.entries()) {
      layer.index = index;
      layer.camera = layer.shading = undefined;
      for (const node of layer.features) node.feature!.enlist(layer, node);
    }
    this.needsDepth ||= !!this.screen.camera?.depth;
  }

  /** Takes over what a node inherits from its parent. */
  #revise(node: SceneNode, revision: number): void {
    const { parent } = node;
    if (node.feature && node.layer) node.layer.dirty = true;
    node.settle();
    node.revision = revision;
    node.stage = this;
    node.shown = !parent || (parent.shown && !node.hidden);
    node.projective = isProjective(node, node.ownMatrix());
    node.turns = !!(node.spin?.rate || parent?.turns);
    if (node.pass) node.pass.dirty = true;
    if (parent) {
      node.layer = parent.pass ?? parent.layer;
      node.styledAncestor = parent.pass || (parent.style && !parent.shape) ? parent : parent.styledAncestor;
    }
    const { shape } = node;
    if (shape && node.layer === this.screen)
      this.needsDepth ||= !!(shape.depthTest || shape.depthWrite || shape.mayPaintOnce);
  }

  /** A node that has left must not keep this stage alive, or ask it for frames. */
  #forget(node: SceneNode, slot: number): void {
    this.poses.unlink(slot);
    if (node.stage !== this || node.slot !== slot) return;
    node.settle();
    node.stage = node.layer = node.styledAncestor = null;
    node.shown = false;
    node.revision = 0;
  }
}
