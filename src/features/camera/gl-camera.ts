import { attribute, observeAttributes, type Parser } from '../../core/dom/attribute.js';
import { GlNode, type VectorInput } from '../../core/dom/node.js';
import { isElement, isId, parseReference, type Reference } from '../../core/dom/reference.js';
import { updateNow } from '../../core/dom/scene/projection.js';
import { flushElements } from '../../core/dom/updates.js';
import { RenderPass, View } from '../../core/scene/render-pass.js';
import { Matrix4 } from '../../core/values/matrix4.js';
import { parseNumbers } from '../../core/values/numbers.js';
import {
  keyword,
  numberIn,
  parseAngle,
  parseBoolean,
  parseNumber,
  parseText,
} from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';
import { parseAxis, parsePosition, type Vec3 } from '../../core/values/vectors.js';
import { Camera, type CameraPose, type Rectangle } from './camera.js';

import {
  cameraControls,
  cameraFraming,
  cameraScales,
  cameraTransitions,
  type CameraControls,
  type CameraFraming,
  type CameraTransition,
  type FlyToOptions,
} from './hooks.js';

function parseBounds(value: unknown): Rectangle {
  const bounds = parseNumbers(value, 4, 4) as Rectangle;
  if (bounds[0] === bounds[2] || bounds[1] === bounds[3])
    refuse(value, 'has no width or no height; the order is xmin ymin xmax ymax');
  return bounds;
}

export type ScaleType = 'linear' | 'log' | 'time';

const parseScale = keyword('linear', 'log', 'time');
const parsePanZoom = (value: unknown): boolean | string =>
  /^\s*([xy])\s*$/i.exec(value as string)?.[1].toLowerCase() ?? parseBoolean(value);
const parseLength = numberIn(0, Infinity);
const parseSize = (value: unknown): number => parseLength(value) || refuse(value, 'is not above 0');
const parseAutoFrame = (value: unknown): boolean | Reference | undefined =>
  isElement(value) || isId(String(value).trim()) ? parseReference(value) : parseBoolean(value);
const angleIn =
  (min: number, max: number): Parser<number> =>
  (value) =>
    numberIn(min, max)(parseAngle(value));

export const POSE_PARSERS = {
  position: parsePosition,
  target: parsePosition,
  size: parseSize,
  bounds: parseBounds,
};

/**
 * The view of a scene, or of the pass that it is in: perspective, orthographic, or 2D in data units. Of
 * several, the last that is not hidden is used. Tags inside it move with it.
 *
 * @tag gl-camera
 * @fires {CustomEvent<null>} gl-change - The visitor, `auto-frame` or a transition has moved the view. Bubbles.
 */
export class GlCamera extends GlNode {
  /** The direction that is up in the picture: `x`, `y`, `z` or three numbers. */
  @attribute(parseAxis, [0, 1, 0]) up!: Vec3;
  /** The vertical field of view, in degrees. */
  @attribute(angleIn(0.001, 179), 45) fov!: number;
  /** Nothing nearer is drawn. By default it follows the distance to the target. */
  @attribute(parseNumber) near: number | undefined;
  /** Nothing further away is drawn. By default it follows the distance to the target. */
  @attribute(parseSize) far: number | undefined;
  /** Draws without perspective. */
  @attribute(parseBoolean, false) orthographic!: boolean;
  /** Fits the shapes into the view, from the direction of `position`. With `#id`, it fits that tag alone. */
  @attribute(parseAutoFrame, false) autoFrame!: boolean | Reference;
  /** Eases to each newly given view: a duration and a CSS easing function, `600ms ease-in-out` by default. */
  @attribute(parseText) transition: string | undefined;
  /** Lets the visitor turn, pan and zoom a 3D view, by mouse, touch and keyboard. */
  @attribute(parseBoolean, false) orbit!: boolean;
  /** Lets the visitor pan and zoom a 2D view, by mouse, touch and keyboard. `x` or `y` steers that axis alone. */
  @attribute(parsePanZoom, false) panZoom!: boolean | 'x' | 'y';
  /** `linear`, `log`, or `time` for milliseconds since 1970. By default `time` for a date column, else `linear`. */
  @attribute(parseScale) xScale: ScaleType | undefined;
  /** As `x-scale`, for y. */
  @attribute(parseScale) yScale: ScaleType | undefined;
  /** As `x-scale`, for z. */
  @attribute(parseScale) zScale: ScaleType | undefined;
  /** The wheel zooms with Ctrl and otherwise scrolls the page, unless this is `always`. */
  @attribute(keyword('ctrl', 'always'), 'ctrl') wheel!: 'ctrl' | 'always';
  /** How near to the target `orbit` may come. */
  @attribute(parseLength, 0) minDistance!: number;
  /** How far from the target `orbit` may go. */
  @attribute(parseSize, Infinity) maxDistance!: number;
  /** The lowest that `orbit` may go, in degrees above the target. */
  @attribute(angleIn(-90, 90), -90) minPitch!: number;
  /** The highest that `orbit` may go, in degrees above the target. */
  @attribute(angleIn(-90, 90), 90) maxPitch!: number;

  /** @internal */
  readonly camera = new Camera(this.sceneNode);
  /** @internal */
  framing: CameraFraming | null | undefined;
  /** @internal */
  easing: CameraTransition | undefined;
  /** As last assigned, whatever the visitor has done since. */
  readonly #given: CameraPose = {};

  #fov = this.camera.fov;
  #controls: CameraControls | null | undefined;

  /**
   * Where the camera is; `0 0 3` by default.
   * @attr position
   */
  override get position(): Vec3 {
    return [...this.camera.position];
  }

  override set position(value: VectorInput) {
    this.#assign('position', value);
  }

  /**
   * The point that it looks at; `0 0 0` by default.
   * @attr target
   */
  get target(): Vec3 {
    return [...this.camera.target];
  }

  set target(value: VectorInput) {
    this.#assign('target', value);
  }

  /**
   * The height that an orthographic camera sees. By default, what perspective would see at the target.
   * @attr size
   */
  get size(): number {
    return this.camera.pose.size ?? this.camera.size;
  }

  set size(value: number | string | null | undefined) {
    this.#assign('size', value);
  }

  /**
   * `xmin ymin xmax ymax`: a 2D view in data units, which paints in document order.
   * @attr bounds
   */
  get bounds(): Rectangle | undefined {
    const { pose, depth, bounds } = this.camera;
    return depth && !pose.bounds ? undefined : [...bounds];
  }

  set bounds(value: VectorInput) {
    this.#assign('bounds', value);
    if (this.camera.depth === this.#flat) this.requestUpdate();
  }

  /**
   * Turns the camera where it stands, after it has faced the target.
   * @attr rotation
   */
  override get rotation(): Vec3 {
    return super.rotation;
  }

  override set rotation(value: VectorInput) {
    super.rotation = value;
    this.camera.rotation = super.rotation;
    this.camera.move({});
  }

  /**
   * A larger camera sees a smaller scene.
   * @attr scale
   */
  override get scale(): Vec3 {
    return super.scale;
  }

  override set scale(value: VectorInput) {
    super.scale = value;
    this.camera.scale = super.scale;
    this.camera.move({});
  }

  /** From the scene's space to the camera's. */
  get viewMatrix(): Matrix4 {
    return new Matrix4(this.#measure().view);
  }

  /** From the camera's space to clip space. */
  get projectionMatrix(): Matrix4 {
    return new Matrix4(this.#measure().projection);
  }

  /** Goes back to the view that the attributes and properties were given, whatever the visitor has done. */
  reset(): void {
    this.framing?.restart();
    this.ease(() => {
      this.camera.pose = {};
      this.camera.move(this.#given);
    });
  }

  /**
   * Eases to a `position`, `target`, `size` or `bounds`, wherever the view is now. Resolves with true on arrival, or
   * with false if the visitor or another move takes over.
   */
  flyTo(options: FlyToOptions): Promise<boolean> {
    return new Promise((resolve) => cameraTransitions.use((of) => resolve(of(this).flyTo(options))));
  }

  /** @internal Makes a change to the view, which a transition then spreads over time. */
  ease(change: () => void): void {
    this.#controls?.stop();
    if (this.easing) this.easing.ease(change);
    else change();
  }

  /** @internal Call when the visitor has moved the view. */
  announceChange(): void {
    this.framing?.hold();
    this.easing?.interrupt();
    this.fire('gl-change');
  }

  protected override build(): void {
    const { camera, up, fov, orthographic, near, far, framing } = this;
    const crossed = near! >= far!;
    const changesKind = camera.depth === this.#flat;
    super.build();
    this.report('near and far', crossed ? new Error(`${near} is not less than ${far}`) : undefined);
    this.follow('transition', this.transition, (task) =>
      task.use(cameraTransitions, (of) => of(this).follow(task)),
    );
    this.framing = this.follow<CameraFraming>('auto-frame', this.autoFrame || undefined, (task) =>
      task.use(cameraFraming, (follow) => follow(this, task)),
    );
    camera.beforeUpdate = this.framing?.update;
    Object.assign(camera, { up, orthographic, near: crossed ? undefined : near, far, depth: !this.#flat });
    if (changesKind) this.easing?.interrupt();
    if (fov !== this.#fov) this.ease(() => (camera.fov = this.#fov = fov));
    this.#controls = this.follow<CameraControls>(
      'controls',
      this.orbit || !!this.panZoom || undefined,
      (task) => task.use(cameraControls, (create) => task.publish(create(this, task))),
    );
    if (this.xScale ?? this.yScale ?? this.zScale)
      camera.onAttach = cameraScales.request(() => this.requestUpdate());
    if (changesKind || camera.onAttach) this.sceneNode.restructure();
    if (changesKind || (this.framing ? !this.framing.held : framing)) this.reset();
    else camera.move({});
  }

  get #flat(): boolean {
    return !!(this.#given.bounds ?? (!this.orbit && (this.panZoom || this.camera.charts2d)));
  }

  #assign(name: keyof CameraPose, value: unknown): void {
    const parsed = this.read<unknown>(name, value, POSE_PARSERS[name]);
    // A framework assigns the same value on each render, or hands back the one that it has just read.
    const known = [this.#given, this.easing?.goal ?? this.camera.pose].some(
      (pose) => `${pose[name]}` === `${parsed}`,
    );
    Object.assign(this.#given, { [name]: parsed });
    if (known) return;
    if (this.framing) this.reset();
    else this.ease(() => this.camera.move({ [name]: parsed }));
  }

  #measure(): View {
    flushElements();
    const { scene, sceneNode: node } = this;
    const view = new View();
    if (scene) updateNow(scene);
    const pass = node.pass ?? new RenderPass(this);
    this.camera.updateView(
      view,
      pass.width ?? (scene?.output.width || 1),
      pass.height ?? (scene?.output.height || 1),
      pass,
    );
    return view;
  }
}

observeAttributes(GlCamera, 'target', 'size', 'bounds');
