import { mat4 } from 'gl-matrix';
import type { Gpu } from '../gl/gpu.js';
import type { Layer, View } from '../scene/layer.js';
import type { SceneNode } from '../scene/node.js';
import type { Picture, Texture } from '../scene/picture.js';
import type { Draw, ShaderPart } from '../scene/shader-part.js';
import type { Blend } from '../scene/shape.js';
import type { Stage } from '../scene/stage.js';
import type { Signal } from '../scene/types.js';
import type { Drawable } from './drawable.js';
import { Frustum } from './frustum.js';
import type { Plan } from './plan.js';

/** One go through a layer's shapes, into the target that is bound. */
export interface Shot {
  view: View;
  width: number;
  height: number;
  /** Added to every program, in place of the shading. Nothing is blended then. */
  variant?: ShaderPart;
  accepts?(drawable: Drawable): boolean;
  /** Called before the first draw call, unless that replaces every pixel anyway. */
  clear?: () => void;
}

/** What a picture depended on, and so when it must be drawn again. */
export class Dependencies {
  readonly versions = new Map<Signal, number>();
  again = false;

  get stale(): boolean {
    for (const [signal, version] of this.versions) if (signal.version !== version) return true;
    return this.again;
  }

  clear(): void {
    this.versions.clear();
    this.again = false;
  }
}

/** Makes the draw calls, and is what the providers of uniforms see meanwhile. */
export class Painter implements Draw {
  layer!: Layer;
  view!: View;
  node!: SceneNode;
  blend: Blend = 'none';
  variant: ShaderPart | undefined;
  width = 0;
  height = 0;
  drawCalls = 0;
  /** Whether a shape had to do without a program that is still compiling. */
  compiling = false;
  readonly #gpu: Gpu;
  readonly #frustum = new Frustum();
  #dependencies: Dependencies | undefined;
  #lastFollowed: Signal | undefined;
  #plan: Plan | undefined;
  #clear: Shot['clear'];

  constructor(
    gpu: Gpu,
    readonly stage: Stage,
  ) {
    this.#gpu = gpu;
  }

  get frame(): number {
    const { layer, stage } = this;
    const first = layer === stage.screen ? firstFrameOf(this.#plan!.pictures) : layer.firstFrame;
    return this.follow(stage.clock).frame - first;
  }

  follow<T extends Signal>(signal: T): T {
    // Each of a thousand shapes may ask for the same clock.
    if (signal !== this.#lastFollowed)
      this.#dependencies?.versions.set((this.#lastFollowed = signal), signal.version);
    return signal;
  }

  again(): void {
    if (this.#dependencies) this.#dependencies.again = true;
  }

  textureOf(sampler?: string): Texture | undefined {
    const { textures } = this.#plan!;
    return sampler ? textures.get(sampler) : textures.values().next().value;
  }

  paint(layer: Layer, drawables: readonly Drawable[], shot: Shot, dependencies?: Dependencies): void {
    this.layer = layer;
    this.view = shot.view;
    this.variant = shot.variant;
    this.width = shot.width;
    this.height = shot.height;
    this.#dependencies = dependencies;
    if (layer.camera) this.#frustum.aim(shot.view);
    this.stage.poses.rebase(shot.view.origin);
    this.#clear = shot.clear;
    this.#drawAll(drawables, shot);
    this.#clear?.();
    // Holding on to the last node would keep its element alive after removal.
    this.node = this.stage.root;
    this.#plan = this.#lastFollowed = this.#clear = undefined;
  }

  #drawAll(drawables: readonly Drawable[], shot: Shot): void {
    for (const drawable of drawables) {
      try {
        const pieces = drawable.pieces();
        if (pieces) this.#drawAll(pieces, shot);
        else if (shot.accepts?.(drawable) !== false) this.#draw(drawable);
      } catch (error) {
        drawable.node.owner.report('drawing', error as Error);
      }
      if (drawable.compiling) {
        this.compiling = true;
        this.again();
      }
    }
  }

  #draw(drawable: Drawable): void {
    const { variant } = this;
    const plan = drawable.plan(variant);
    if (!plan?.drawable || ((this.layer.camera || drawable.instances) && !this.#frustum.admit(drawable)))
      return;
    this.node = drawable.node;
    this.#plan = plan;
    // What feeds back is drawn by the clock, not because it changed.
    const { pictures } = plan;
    for (let i = 0; i < pictures.length; i++)
      if (!feedsBack(pictures[i].layer, this.layer)) this.follow(pictures[i]);
    let { pipeline } = drawable.look;
    if (
      pipeline.cull !== 'none' &&
      this.node.shape!.cullsByOutside &&
      mat4.determinant(this.node.world) < 0
    ) {
      pipeline = { ...pipeline, cull: pipeline.cull === 'back' ? 'front' : 'back' };
    }
    this.blend = variant ? 'none' : pipeline.blend;
    plan.bind(this);
    if (!plan.overwrites) this.#clear?.();
    this.#clear = undefined;
    this.#gpu.setPipeline(variant ? { ...pipeline, blend: 'none', paintsOnce: false } : pipeline);
    this.#gpu.draw(drawable.geometry);
    this.drawCalls++;
  }
}

/** What shows feedback counts frames from where the latest of it began. */
export const firstFrameOf = (pictures: readonly Picture[]): number =>
  pictures.reduce((latest, { layer }) => Math.max(latest, layer?.firstFrame ?? 0), 0);

/** Whether a layer that reads this source gets its previous frame. */
export const feedsBack = (source: Layer | undefined, reader: Layer): boolean =>
  !!source && source.index >= reader.index;
