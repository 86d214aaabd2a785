import { Clock } from './clock.js';
import { FlatHierarchy, NONE } from './hierarchy.js';
import { InstanceData } from './instance-data.js';
import { Loads } from './loads.js';
import type { Matrix } from './matrix.js';
import type { SceneNode } from './node.js';
import { Pointer } from './pointer.js';
import { RenderLists } from './render-lists.js';
import { RenderPass } from './render-pass.js';
import { TransformStore } from './transform-store.js';

/** Runs before each frame, and returns whether it wants another. */
export type Ticker = (clock: Clock) => boolean;

/** A scene's nodes and their data, and what is derived from them: render lists and world matrices. */
export class SceneGraph {
  readonly hierarchy = new FlatHierarchy();
  /** The pass that draws on the canvas. */
  readonly screen: RenderPass;
  readonly clock = new Clock();
  readonly pointer = new Pointer();
  readonly instances = new InstanceData();
  readonly transforms = new TransformStore(this.hierarchy, this.clock, this.instances.matrices);
  readonly lists = new RenderLists(this);
  readonly loads = new Loads(() => this.invalidate());
  readonly tickers = new Set<Ticker>();
  /** The nodes whose declared instance data is out of date. */
  readonly touched = new Set<SceneNode>();

  /** Drawing-buffer pixels to a CSS pixel. */
  pixelRatio = 1;
  /** The largest point that the GPU draws, in drawing-buffer pixels. */
  maxPointSize = Infinity;
  /** Whether the author's vertex shaders go without the matrices that they leave out. */
  declare strict?: boolean;
  /** Whether drawing the screen computes something, so that `step` cannot skip it. */
  declare drawsEveryStep?: boolean;
  /** Whether anything changed since the frame began. */
  dirty = true;

  readonly #onDirty: () => void;
  /** A change of rate takes effect at the time of the next frame, which is not known until then. */
  readonly #changedSpins = new Set<SceneNode>();
  #epoch = 0;

  constructor(
    readonly root: SceneNode,
    onDirty: () => void,
  ) {
    this.#onDirty = onDirty;
    root.childPass = root.pass = this.screen = new RenderPass(root.owner);
    root.joinGraph(this, NONE, NONE);
  }

  /** Whether any visible node moves with the clock. */
  get moving(): boolean {
    return this.lists.rotating.length > 0;
  }

  invalidate(): void {
    if (this.dirty) return;
    this.dirty = true;
    this.#onDirty();
  }

  getWorld(index: number, out: Matrix): Matrix {
    this.#followRestart();
    return this.transforms.getWorld(index, out);
  }

  updateSpin(node: SceneNode): void {
    this.#changedSpins.add(node);
    this.#storeSpin(node);
  }

  /** Drops all references to a node that is leaving. */
  forget(node: SceneNode): void {
    this.#changedSpins.delete(node);
    this.touched.delete(node);
    this.lists.remove(node);
  }

  /** Brings all that is derived up to date, at a cost that follows what changed. */
  update(): void {
    const { clock, transforms, lists, touched } = this;
    lists.update();
    this.#followRestart();
    for (const node of this.#changedSpins) {
      node.spin!.commit(clock);
      this.#storeSpin(node);
    }
    for (const node of touched) if (node.revision) this.instances.writeDeclared(node);
    // Clearing a set allocates, even an empty one.
    if (this.#changedSpins.size) this.#changedSpins.clear();
    if (touched.size) touched.clear();
    transforms.update(lists.rotating);
    for (const pass of lists.passes) {
      pass.dirty ||= !!transforms.movedPasses[pass.nodeIndex];
      transforms.movedPasses[pass.nodeIndex] = 0;
    }
  }

  #storeSpin({ index, spin }: SceneNode): void {
    this.transforms.setSpin(index, spin!.axis, ...spin!.motion(this.clock));
  }

  /** Spins begin again when the clock is set. */
  #followRestart(): void {
    if (this.#epoch === this.clock.epoch) return;
    this.#epoch = this.clock.epoch;
    for (const node of this.hierarchy.nodes) if (node?.spin) this.updateSpin(node);
  }
}
