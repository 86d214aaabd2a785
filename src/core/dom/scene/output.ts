import { CanvasBinding, type ContextClient } from '../../gl/canvas-binding.js';
import { MAX_PIXELS } from '../../gl/gpu.js';
import { noResources, type ResourceKind } from '../../gl/resources.js';
import { featureLoader } from '../../hook.js';
import { batching } from '../../render/hooks.js';
import { withoutBatching } from '../../render/render-item.js';
import { Renderer } from '../../render/renderer.js';
import type { GlScene } from '../gl-scene.js';
import { sizeFromAttributes } from './shadow-dom.js';

/** Stands in for the GPU's limit on a side until there is a context to ask. */
const USUAL_MAX_SIDE = 8192;

/** With fewer shapes than this, batching is not worth its download. */
export const MIN_BATCHED_SHAPES = 8;

export interface SceneStats extends Record<ResourceKind, number> {
  /** How many frames have been drawn. */
  frames: number;
  /** In the last frame. */
  drawCalls: number;
}

/** A scene's canvas and renderer, which come and go with its context. */
export class SceneOutput implements ContextClient {
  readonly binding = new CanvasBinding(this);
  renderer: Renderer | undefined;
  /** Whether there will be no context. */
  failed = false;
  width = 0;
  height = 0;
  /** Overrides the scene's own while a picture or a video is taken. */
  pixelRatio: number | undefined;
  /** Multiplies the device's pixel ratio. Adaptive quality lowers it. */
  scale = 1;
  #frames = 0;
  #drawCalls = 0;
  readonly #scene: GlScene;

  constructor(scene: GlScene) {
    this.#scene = scene;
  }

  get visible(): boolean {
    return this.#scene.loop.wanted;
  }

  /** The first frame waits for features that are on their way. So does any frame of more shapes than can go unbatched. */
  get awaitsFeatures(): boolean {
    const loading = featureLoader?.loading;
    return !!loading?.size && (!this.#frames || loading.has('batching')) && this.#scene.graph.loads.blocking;
  }

  get stats(): SceneStats {
    const counts = this.renderer?.gpu.resources.counts ?? noResources();
    return { frames: this.#frames, drawCalls: this.#drawCalls, ...counts };
  }

  createCanvas(): HTMLCanvasElement {
    const canvas = this.#scene.ownerDocument.createElement('canvas');
    canvas.width = this.width;
    canvas.height = this.height;
    return canvas;
  }

  dropGpu(): void {
    this.renderer?.release();
    this.renderer = undefined;
  }

  retry(): void {
    this.#scene.loop.request();
  }

  release(): void {
    this.binding.release();
    this.binding.reset();
    this.failed = false;
  }

  /** Gets a context and sizes the drawing buffer. Returns undefined if there is no context just now. */
  prepare(): Renderer | undefined {
    const scene = this.#scene;
    const { dom, graph } = scene;
    graph.lists.update();
    // A context that is made at its size need not be given its buffers twice.
    if (!this.renderer) this.#measure(USUAL_MAX_SIDE);
    const shown = !!this.renderer;
    const createBatcher =
      (graph.lists.rowRevisions.length < MIN_BATCHED_SHAPES ? batching.value : batching.request()) ??
      withoutBatching;
    if (this.renderer?.createBatcher !== createBatcher) this.dropGpu();
    try {
      graph.screen.antialias = scene.antialias !== false;
      const antialias = graph.screen.antialias && graph.lists.hasEdges !== false;
      const gpu = this.failed ? undefined : this.binding.claim(antialias, graph.lists.needsDepth);
      if (!gpu) return undefined;
      if (!this.renderer) {
        this.renderer = new Renderer(gpu, graph, createBatcher);
        // The picture went with the last canvas, so shapes must not drop out while their programs compile again.
        gpu.waitsForPrograms = shown;
        if (!this.binding.canvas!.parentNode) dom.picture.append(this.binding.canvas!);
      }
      scene.report('WebGL');

      graph.maxPointSize = gpu.maxPointSize;
      this.#measure(gpu.maxTextureSize);
      if (this.binding.resize(this.width, this.height)) graph.screen.dirty = true;
    } catch (error) {
      this.failed = true;
      dom.show('fallback');
      scene.report('WebGL', error as Error);
    }
    return this.renderer;
  }

  /** Draws what is out of date. Returns whether that included the screen. */
  draw(toScreen: boolean): boolean {
    const renderer = this.renderer!;
    const drew = renderer.render(this.width, this.height, toScreen);
    renderer.gpu.waitsForPrograms = false;
    if (drew) this.binding.present();
    if (drew || renderer.executor.drawCalls) {
      this.#frames++;
      this.#drawCalls = renderer.executor.drawCalls;
    }
    return drew;
  }

  #measure(maxSide: number): void {
    const { graph, viewport, pixelRatio, width, height } = this.#scene;
    let [across, down] = viewport.size;
    // A scene that is not displayed can still be read, or be a texture.
    if (!across || !down) [across, down] = sizeFromAttributes(width, height);
    const ratio = Math.min(
      this.pixelRatio ?? pixelRatio ?? viewport.pixelRatio * this.scale,
      maxSide / Math.max(across, down),
      // Less a little, since the sides are rounded.
      Math.sqrt((0.99 * MAX_PIXELS) / (across * down)),
    );
    this.width = Math.max(1, Math.round(across * ratio));
    this.height = Math.max(1, Math.round(down * ratio));
    if (ratio !== graph.pixelRatio) for (const pass of graph.lists.passes) pass.dirty = true;
    graph.pixelRatio = ratio;
  }
}
