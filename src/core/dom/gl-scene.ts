import { featureLoader } from '../hook.js';
import type { Fit } from '../scene/render-pass.js';
import { SceneGraph } from '../scene/scene-graph.js';
import type { Vec3 } from '../scene/types.js';
import { parseColor, type Color } from '../values/color.js';
import { keyword, numberIn, parseBoolean, parseDuration, parseText } from '../values/scalars.js';
import { refuse } from '../values/text.js';
import { attribute, observeAttributes } from './attribute.js';
import { GlContainer } from './container.js';
import { exporter, picking, recording, snapshots, type BlobOptions, type RecordOptions } from './hooks.js';
import type { GlNode, VectorInput } from './node.js';
import type { GlErrorDetail, Problem } from './problems.js';
import { followFeatureLoads } from './scene/feature-loads.js';
import { FrameLoop } from './scene/frame-loop.js';
import { SceneOutput, type SceneStats } from './scene/output.js';
import { pickerOf, Projection, type PickOptions, type PickResult } from './scene/projection.js';
import { SceneShadowDom } from './scene/shadow-dom.js';
import { Viewport } from './scene/viewport.js';
import { flushElements } from './updates.js';

const MAX_SIDE = 32_768;
const MAX_STEPS = 1_000_000;

function parseSide(value: unknown): number {
  if (/\d(%|v[wh]|r?em)/.test(String(value)))
    refuse(value, 'is not a number of pixels; use CSS for other units');
  return numberIn(1, MAX_SIDE)(String(value).replace(/px\s*$/i, ''));
}

/**
 * A canvas, and the root of the tags that draw into it. It draws only when something has changed or moves,
 * and only while it is on screen.
 *
 * @tag gl-scene
 * @slot fallback - Shown where there is no WebGL2.
 * @slot poster - Shown until the first whole picture.
 * @slot overlay - Shown over the picture.
 * @csspart picture - The box that holds the canvas.
 * @csspart errors - The box in which `show-errors` writes.
 * @fires {CustomEvent<GlFrameDetail>} gl-frame - Before each frame. Changes made in it show in that frame.
 * @fires {CustomEvent<GlProgressDetail>} gl-progress - `record` has made another frame. Bubbles.
 */
export class GlScene extends GlContainer {
  /** In CSS pixels, 300 by default. With `height` it gives the aspect ratio, and CSS overrides both. */
  @attribute(parseSide) width: number | undefined;
  /** In CSS pixels, 150 by default. */
  @attribute(parseSide) height: number | undefined;
  /** The background. */
  @attribute(parseColor, [0, 0, 0, 0]) clearColor!: Color;
  /** Drawing-buffer pixels to a CSS pixel. By default the device's, but at most 2, and fewer while the GPU cannot keep up. */
  @attribute(numberIn(0.01, 16)) pixelRatio: number | undefined;
  /** The most frames to draw in a second. */
  @attribute(numberIn(0, Infinity)) maxFps: number | undefined;
  /** Smooths the edges of shapes. On by default. */
  @attribute(parseBoolean) antialias: boolean | undefined;
  /** How x and y from -1 to 1 fill the scene, without a camera. `contain` and `cover` keep squares square. */
  @attribute(keyword('stretch', 'contain', 'cover'), 'stretch') fit!: Fit;
  /** How the light of lit shapes is fitted to the screen. `neutral` is Khronos PBR Neutral, and `none` clips. */
  @attribute(keyword('neutral', 'aces', 'agx', 'none'), 'neutral') toneMapping!:
    'neutral' | 'aces' | 'agx' | 'none';
  /** What the light of lit shapes is multiplied by, before tone mapping. */
  @attribute(numberIn(0, Infinity), 1) exposure!: number;
  /** Stops the clock. */
  @attribute(parseBoolean, false) paused!: boolean;
  /** `always` runs the clock even for visitors who prefer reduced motion. */
  @attribute(keyword('auto', 'always'), 'auto') motion!: 'auto' | 'always';
  /** The accessible name. Without one, the picture is decorative. */
  @attribute(parseText, '') alt!: string;
  /** Stops applying the matrices that your vertex shaders leave out, so that a mistake shows as it would in WebGL. */
  @attribute(parseBoolean, false) strict!: boolean;
  /** Shows errors over the picture, as well as in the console. */
  @attribute(parseBoolean, false) showErrors!: boolean;

  /** @internal */
  override readonly isGlScene = true;
  /** @internal */
  readonly dom: SceneShadowDom = this.createShadowDom();
  /** @internal */
  readonly loop = new FrameLoop(this);
  /** @internal */
  readonly graph = new SceneGraph(this.sceneNode, () => this.loop.request());
  /** @internal */
  readonly output = new SceneOutput(this);
  /** @internal */
  readonly viewport = new Viewport(this.dom, () => this.loop.changeActivity());
  /** @internal The elements to rebuild when a fragment shader that they may inherit changes. */
  readonly shaderHeirs = new Set<GlContainer>();

  /** @internal Whether the visitor prefers reduced motion, and `motion` does not override that. */
  reducesMotion = false;

  constructor() {
    super();
    this.dom.picture.addEventListener('pointerover', () => pickerOf(this), true);
    this.graph.pointer.onMove = () => pickerOf(this);
  }

  /**
   * The clock, in seconds. Setting it restarts rotators, `frame` and feedback from that time.
   * @attr time
   */
  get time(): number {
    const { clock } = this.graph;
    // While frames are drawn, it is the time of the picture.
    return this.loop.drawing ? clock.time : clock.timeAt(this.viewport.window.performance.now());
  }

  set time(value: number | string | null | undefined) {
    this.graph.clock.restart(this.read('time', value, parseDuration) ?? 0);
    this.loop.runner.steps = 0;
    this.graph.invalidate();
  }

  /** Resolves once everything now in the scene has loaded or failed, and is drawn. */
  get renderComplete(): Promise<void> {
    // Whoever waits for the picture may ask what is in it next, and `pick` cannot wait.
    picking.request();
    return this.loop.complete();
  }

  /** The current errors. Each leaves the list once its cause is fixed. */
  get errors(): (GlErrorDetail & { element: Element })[] {
    return [...this.dom.problems].map(({ element, detail }) => ({ ...detail, element }));
  }

  /** Counts of frames, of the last frame's draw calls, and of the GPU objects in the scene's context. */
  get stats(): SceneStats {
    return this.output.stats;
  }

  /** Advances a stopped clock by sixtieths of a second, drawing each. Returns `renderComplete`. */
  step(frames = 1): Promise<void> {
    if (!(frames >= 0 && frames <= MAX_STEPS)) throw new RangeError(`step takes 0 to ${MAX_STEPS} frames`);
    flushElements();
    if (this.scene && !this.graph.clock.running) this.loop.runner.steps += Math.round(frames);
    return this.renderComplete;
  }

  /**
   * The current picture, once all has loaded: a PNG, unless another type is given. With `{ type, width, background }`
   * in place of the type, it has any size, and includes axes, legends and labels.
   */
  async toBlob(type?: string | BlobOptions, quality?: number): Promise<Blob> {
    if (type && typeof type === 'object')
      return new Promise((resolve) => snapshots.use((take) => resolve(take(this, type))));
    do {
      await this.renderComplete;
      this.output.scale = 1;
    } while (!this.loop.drawNow(true) && this.scene && !this.output.failed);
    const { binding, renderer } = this.output;
    const blob =
      renderer &&
      (await new Promise<Blob | null>((resolve) => binding.canvas!.toBlob(resolve, type, quality)));
    if (!blob) throw new Error('<gl-scene> has no picture: it is in no page, or has no WebGL2 context');
    return blob;
  }

  /** The text of an HTML page that draws the same picture in plain WebGL2, with no library and no other file. */
  toWebGL(): Promise<string> {
    return new Promise((resolve) => exporter.use((write) => resolve(write(this))));
  }

  /** A video of the scene from its present time on, drawn frame by frame however long each takes. */
  record(options: RecordOptions = {}): Promise<Blob> {
    const { started } = this.graph.clock;
    return new Promise((resolve) => recording.use((record) => resolve(record(this, options, !started))));
  }

  /** What is drawn at a place, in CSS pixels from the top left; or the nearest thing within `radius`. */
  pick(x: number, y: number, { radius = 0 }: PickOptions = {}): PickResult | null {
    return pickerOf(this)?.pick(x, y, radius) ?? null;
  }

  /**
   * Where a point of the scene is, in CSS pixels from the top left; null if it is behind the camera. `within` is a tag
   * whose `viewport` the point is seen in.
   */
  project(point: VectorInput, within?: GlNode): [x: number, y: number] | null {
    return new Projection(this).within(within?.sceneNode).project(point);
  }

  /**
   * The point of the scene that is at a place, in CSS pixels from the top left. It is as deep in the view as
   * `through`, which is by default the target of a 3D camera, and otherwise at z = 0.
   */
  unproject(x: number, y: number, through?: VectorInput, within?: GlNode): Vec3 {
    return new Projection(this).within(within?.sceneNode).unproject(x, y, through);
  }

  override connectedCallback(): void {
    // At once, so that the page's first layout is right.
    this.dom.setSize(this.width, this.height);
    super.connectedCallback();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    this.viewport.stop();
    if (this.scene) {
      this.viewport.start();
      this.loop.restart();
    } else {
      this.loop.stop();
      this.output.release();
      // Drops the removed shapes from the lists, which no frame will do now.
      this.graph.update();
    }
  }

  /** @internal */
  showProblem(problem: Problem, present: boolean): void {
    this.dom.setProblem(problem, present);
  }

  /** A subclass may lay the picture out in another way. */
  protected createShadowDom(): SceneShadowDom {
    return new SceneShadowDom(this);
  }

  protected override build(): void {
    const { dom, viewport, graph } = this;
    super.build();
    if (dom.setSize(this.width, this.height)) viewport.resetSize();
    dom.setAlt(this.alt);
    dom.showErrors(this.showErrors);
    graph.screen.clearColor = this.clearColor;
    graph.screen.fit = this.fit;
    if (!graph.strict !== !(graph.strict = this.strict)) this.sceneNode.restructure();
    const reduced = this.follow<boolean>('motion', viewport.window, (task) => {
      const query = viewport.window.matchMedia('(prefers-reduced-motion: reduce)');
      task.listen(query, 'change', () => task.publish(query.matches));
      task.publish(query.matches);
    });
    this.follow('features', featureLoader, (task) => followFeatureLoads(this, task));
    const now = this.loop.drawing ? -Infinity : viewport.window.performance.now();
    this.reducesMotion = !!reduced && this.motion !== 'always';
    graph.clock.setRunning(!this.paused && !graph.clock.held && !this.reducesMotion, now);
    if (graph.clock.running) this.loop.runner.steps = 0;
    graph.screen.dirty = true;
    graph.invalidate();
    this.loop.changeActivity();
  }
}

observeAttributes(GlScene, 'time');
