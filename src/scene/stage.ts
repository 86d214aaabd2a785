import { Clock } from './clock.js';
import { Layer } from './layer.js';
import { IDENTITY } from './matrix.js';
import { following, type SceneNode } from './node.js';
import { Pointer } from './pointer.js';
import { ShapeRows } from './shape-rows.js';

/** Runs before each frame, and returns whether it wants another. */
export type Ticker = (clock: Clock) => boolean;

// Shared by all stages, so that a node that moves between them never meets a number again.
let lastRevision = 0;

/** A scene's tree, and what is derived from it: lists of shapes, world matrices and rows. */
export class Stage {
  readonly screen: Layer;
  readonly clock = new Clock();
  readonly pointer = new Pointer();
  readonly rows = new ShapeRows();
  readonly tickers = new Set<Ticker>();
  /** The shown passes in document order, then the screen. */
  layers: Layer[] = [];
  /** Changes whenever the lists are made again. */
  revision = 0;
  /** Drawing-buffer pixels to a CSS pixel. */
  pixelRatio = 1;
  /** How many things are still to arrive. */
  loading = 0;
  /** Whether anything changed since the frame began. */
  dirty = false;

  #restructured = true;
  #moving: SceneNode[] = [];
  #movedAt = -1;
  // Emptied by its count, not its length, so that it is not allocated again each frame.
  readonly #moved: (SceneNode | null)[] = [];
  #movedCount = 0;
  readonly #onDirty: () => void;

  constructor(
    readonly root: SceneNode,
    onDirty: () => void,
  ) {
    this.#onDirty = onDirty;
    root.stage = this;
    root.pass = root.layer = this.screen = new Layer(root.owner);
    root.world = IDENTITY;
  }

  /** Whether any shown node moves with the clock. */
  get moving(): boolean {
    return this.#moving.length > 0;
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
    node.moved = true;
    this.#moved[this.#movedCount++] = node;
    this.invalidate();
  }

  repaint(node: SceneNode): void {
    if (!this.rows.holds(node) || !node.shape) return;
    // Translucency decides the order of drawing and, under an author's shader, the program.
    if (this.rows.writePaint(node)) node.restructure();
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
    if (this.#restructured) this.#relist();
    if (this.#movedAt !== this.clock.version) {
      this.#movedAt = this.clock.version;
      const moving = this.#moving;
      for (let i = 0; i < moving.length; i++) {
        const node = moving[i];
        // One inside another has been placed with it.
        if (node.placedAt !== this.#movedAt) this.#place(node);
      }
    }
    const moved = this.#moved;
    for (let i = 0; i < this.#movedCount; i++) {
      let top = moved[i]!;
      moved[i] = null;
      if (!top.moved || top.stage !== this) continue;
      while (top.parent?.moved) top = top.parent;
      this.#place(top);
    }
    this.#movedCount = 0;
  }

  #place(top: SceneNode): void {
    const { rows, root } = this;
    const version = this.clock.version;
    for (let node: SceneNode | null = top; node; node = following(node, top)) {
      node.moved = false;
      node.placedAt = version;
      if (node !== root) node.compose(node.world, node.parent ? node.parent.world : IDENTITY);
      if (node.shape && rows.holds(node)) rows.writePose(node);
      if (node.shown && (node.shape || node.feature)) node.layer!.dirty = true;
    }
  }

  #relist(): void {
    const { root, rows } = this;
    const revision = (this.revision = ++lastRevision);
    const layers: Layer[] = [];
    this.#restructured = false;
    this.#moving = [];
    for (let node: SceneNode | null = root; node; node = following(node, root)) {
      const { parent, pass } = node;
      if (!node.revision || parent?.revision === revision) this.#revise(node, revision);
      if (node.shape) rows.keep(node, revision);
      if (!node.shown) continue;
      if (node.shape) node.layer!.shapes.push(node);
      if (node.feature) node.layer!.features.push(node);
      if (node.motion?.rate) this.#moving.push(node);
      if (pass) {
        layers.push(pass);
        pass.shapes = [];
        pass.features = [];
      }
    }
    rows.sweep(revision);
    layers.push(layers.shift()!);
    this.layers = layers;
    layers.forEach((layer, index) => {
      layer.index = index;
      layer.camera = layer.shading = undefined;
      for (const node of layer.features) node.feature!.enlist(layer, node);
    });
  }

  /** Takes over what a node inherits from its parent. */
  #revise(node: SceneNode, revision: number): void {
    const { parent } = node;
    if (node.feature && node.layer) node.layer.dirty = true;
    node.revision = revision;
    node.stage = this;
    node.shown = !parent || (parent.shown && !node.hidden);
    if (node.pass) node.pass.dirty = true;
    if (parent) {
      node.layer = parent.pass ?? parent.layer;
      node.styledAncestor = parent.pass || (parent.style && !parent.shape) ? parent : parent.styledAncestor;
    }
    if (parent?.revision !== revision) {
      node.moved = true;
      this.#moved[this.#movedCount++] = node;
    }
  }
}
