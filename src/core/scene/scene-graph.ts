import { Clock } from './clock.js';
import { RenderPass } from './render-pass.js';
import { Loads } from './loads.js';
import type { SceneNode } from './node.js';
import { NONE, FlatHierarchy } from './hierarchy.js';
import { InstanceData } from './instance-data.js';
import { Pointer } from './pointer.js';
import { TransformStore } from './transform-store.js';
import { isProjective, RenderLists } from './render-lists.js';

/** Runs before each frame, and returns whether it wants another. */
export type Ticker = (clock: Clock) => boolean;

/** A scene's tree, and what is derived from it: lists of shapes, world matrices and tables. */
export class SceneGraph {
  readonly #hierarchy = new FlatHierarchy();
  readonly screen: RenderPass;
  readonly clock = new Clock();
  readonly pointer = new Pointer();
  readonly transforms = new TransformStore(this.#hierarchy);
  readonly instances = new InstanceData();
  readonly lists = new RenderLists(this, this.#hierarchy);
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
    root.childPass = root.pass = this.screen = new RenderPass(root.owner);
    this.lists.adopt(root);
  }

  /** Whether any shown node moves with the clock. */
  get moving(): boolean {
    return this.lists.spinning.length > 0;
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
    this.transforms.own.write(node.index, matrix);
    this.transforms.mark(node.index);
    if (node.projective !== isProjective(node, matrix)) node.restructure();
    if (node.spin) this.#respun.add(node);
    this.invalidate();
  }

  repaint(node: SceneNode): void {
    // Translucency decides the order of drawing and, under an author's shader, the program.
    if (node.row !== NONE && node.shape && this.instances.write(node)) node.restructure();
    if (node.shown) node.pass!.dirty = true;
    this.invalidate();
  }

  /** Counts something as loading until the returned function is called. */
  awaitLoad(node?: SceneNode): () => void {
    return this.loads.add(node);
  }

  /** Brings all that is derived up to date, at a cost that follows what changed. */
  update(): void {
    const { clock, transforms, lists } = this;
    lists.update();
    if (this.#epoch !== (this.#epoch = clock.epoch)) {
      for (const node of lists.indices.nodes) if (node?.spin) this.#respun.add(node);
    }
    for (const { spin, index, graph } of this.#respun) {
      if (spin && graph === this) transforms.setSpin(index, spin.axis, spin.startAngle(clock), spin.rate);
    }
    if (this.#respun.size) this.#respun.clear();
    transforms.update(clock.time, lists.spinning);
    for (const pass of lists.passes) {
      pass.dirty ||= !!transforms.movedPasses[pass.nodeIndex];
      transforms.movedPasses[pass.nodeIndex] = 0;
    }
  }
}
