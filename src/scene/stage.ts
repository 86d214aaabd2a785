import { Clock } from './clock.js';
import { Layer } from './layer.js';
import { Loads } from './loads.js';
import type { SceneNode } from './node.js';
import { NONE, Outline } from './outline.js';
import { Paints } from './paints.js';
import { Pointer } from './pointer.js';
import { Poses } from './poses.js';
import { isProjective, Roster } from './roster.js';

/** Runs before each frame, and returns whether it wants another. */
export type Ticker = (clock: Clock) => boolean;

/** A scene's tree, and what is derived from it: lists of shapes, world matrices and tables. */
export class Stage {
  readonly #outline = new Outline();
  readonly screen: Layer;
  readonly clock = new Clock();
  readonly pointer = new Pointer();
  readonly poses = new Poses(this.#outline);
  readonly paints = new Paints();
  readonly roster = new Roster(this, this.#outline);
  readonly loads = new Loads(() => this.invalidate());
  readonly tickers = new Set<Ticker>();
  /** Drawing-buffer pixels to a CSS pixel. */
  pixelRatio = 1;
  /** Counts the changes to values that are read at each draw. */
  touches = 0;
  /** The largest point that the GPU draws, in drawing-buffer pixels. */
  maxPointSize = Infinity;
  /** Whether anything changed since the frame began. */
  dirty = true;

  readonly #onDirty: () => void;
  /** A change of rate takes effect at the time of the next frame, which is not known until then. */
  readonly #respun = new Set<SceneNode>();
  #epoch = 0;

  constructor(
    readonly root: SceneNode,
    onDirty: () => void,
  ) {
    this.#onDirty = onDirty;
    root.pass = root.layer = this.screen = new Layer(root.owner);
    this.roster.adopt(root);
  }

  /** Whether any shown node moves with the clock. */
  get moving(): boolean {
    return this.roster.spinning.length > 0;
  }

  invalidate(): void {
    if (this.dirty) return;
    this.dirty = true;
    this.#onDirty();
  }

  move(node: SceneNode): void {
    // One that is still to be revised is moved then.
    if (!node.revision) return;
    const matrix = node.ownMatrix();
    this.poses.own.write(node.slot, matrix);
    this.poses.mark(node.slot);
    if (node.projective !== isProjective(node, matrix)) node.restructure();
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
  awaitLoad(node?: SceneNode): () => void {
    return this.loads.add(node);
  }

  /** Brings all that is derived up to date, at a cost that follows what changed. */
  update(): void {
    const { clock, poses, roster } = this;
    roster.relist();
    if (this.#epoch !== (this.#epoch = clock.epoch)) {
      for (const node of roster.slots.nodes) if (node?.spin) this.#respun.add(node);
    }
    for (const { spin, slot, stage } of this.#respun) {
      if (spin && stage === this) poses.setSpin(slot, spin.axis, spin.startAngle(clock), spin.rate);
    }
    if (this.#respun.size) this.#respun.clear();
    poses.update(clock.time, roster.spinning);
    for (const layer of roster.layers) {
      layer.dirty ||= !!poses.movedLayers[layer.slot];
      poses.movedLayers[layer.slot] = 0;
    }
  }
}
