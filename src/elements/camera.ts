import { Framing } from '../scene/camera/framing.js';
import { Lens, type Pose, type Rectangle } from '../scene/camera/lens.js';
import { Layer, View } from '../scene/layer.js';
import { Matrix4 } from '../values/matrix4.js';
import { parseNumbers } from '../values/numbers.js';
import { keyword, numberIn, parseAngle, parseBoolean, parseNumber } from '../values/scalars.js';
import { refuse } from '../values/text.js';
import { parseAxis, parsePosition, type Vec3 } from '../values/vectors.js';
import { attribute, observeAttributes, type Parser } from './base/attribute.js';
import { flushElements } from './base/updates.js';
import { GlNode, type VectorInput } from './base/node.js';
import { Controls } from './camera/controls.js';
import { catchUp } from './scene/pointing.js';

function parseBounds(value: unknown): Rectangle {
  const bounds = parseNumbers(value, 4, 4) as Rectangle;
  if (bounds[0] === bounds[2] || bounds[1] === bounds[3])
    refuse(value, 'has no width or no height; the order is xmin ymin xmax ymax');
  return bounds;
}

const parseLength = numberIn(0, Infinity);
const parseSize = (value: unknown): number => parseLength(value) || refuse(value, 'is not above 0');
const angleIn =
  (min: number, max: number): Parser<number> =>
  (value) =>
    numberIn(min, max)(parseAngle(value));

/**
 * The view of a scene, or of the pass that it is in: perspective, orthographic, or 2D in data units. Of
 * several, the last that is not hidden is used. Tags inside it move with it.
 *
 * @tag gl-camera
 * @fires {CustomEvent<null>} gl-change - The visitor or `auto-frame` has moved the view. Bubbles.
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
  /** Fits the shapes into the view, from the direction of `position`, and again as shapes come and go. */
  @attribute(parseBoolean, false) autoFrame!: boolean;
  /** Lets the visitor turn, pan and zoom a 3D view, by mouse, touch and keyboard. */
  @attribute(parseBoolean, false) orbit!: boolean;
  /** Lets the visitor pan and zoom a 2D view, by mouse, touch and keyboard. */
  @attribute(parseBoolean, false) panZoom!: boolean;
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
  readonly lens = new Lens(this.node);
  /** As last assigned, whatever the visitor has done since. */
  readonly #given: Pose = {};
  #framing: Framing | undefined;
  /** The view that `auto-frame` last announced, unless another has been since. */
  #framed: string | undefined;
  #controls: Controls | null | undefined;

  /**
   * Where the camera is; `0 0 3` by default.
   * @attr position
   */
  override get position(): Vec3 {
    return [...this.lens.position];
  }

  override set position(value: VectorInput) {
    this.#assign('position', value, parsePosition);
  }

  /**
   * The point that it looks at; `0 0 0` by default.
   * @attr target
   */
  get target(): Vec3 {
    return [...this.lens.target];
  }

  set target(value: VectorInput) {
    this.#assign('target', value, parsePosition);
  }

  /**
   * The height that an orthographic camera sees. By default, what perspective would see at the target.
   * @attr size
   */
  get size(): number {
    return this.lens.pose.size ?? this.lens.size;
  }

  set size(value: number | string | null | undefined) {
    this.#assign('size', value, parseSize);
  }

  /**
   * `xmin ymin xmax ymax`: a 2D view in data units, which paints in document order.
   * @attr bounds
   */
  get bounds(): Rectangle | undefined {
    const { pose, depth, bounds } = this.lens;
    return depth && !pose.bounds ? undefined : [...bounds];
  }

  set bounds(value: VectorInput) {
    this.#assign('bounds', value, parseBounds);
    if (this.lens.depth === this.#flat) this.requestUpdate();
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
    this.lens.rotation = super.rotation;
    this.lens.move({});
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
    this.lens.scale = super.scale;
    this.lens.move({});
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
    this.#framing = this.autoFrame ? new Framing(this.lens) : undefined;
    this.#controls?.glide.stop();
    this.lens.pose = {};
    this.lens.move(this.#given);
  }

  /** @internal Call when the visitor has moved the lens. */
  announceChange(): void {
    if (this.#framing) this.#framing.held = true;
    this.#framed = undefined;
    this.fire('gl-change');
  }

  protected override build(): void {
    const { lens, up, fov, orthographic, near, far } = this;
    const crossed = near! >= far!;
    const changesKind = lens.depth === this.#flat;
    super.build();
    this.report('near and far', crossed ? new Error(`${near} is not less than ${far}`) : undefined);
    Object.assign(lens, { up, fov, orthographic, near: crossed ? undefined : near, far, depth: !this.#flat });
    lens.beforeAim = (layer, aspect) => {
      if (this.#framing?.update(layer, aspect)) this.#announceFraming();
    };
    this.#controls = this.follow<Controls>('controls', this.orbit || this.panZoom || undefined, (task) =>
      task.publish(new Controls(this, task)),
    );
    if (changesKind) this.node.restructure();
    if (changesKind || (this.autoFrame ? !this.#framing?.held : this.#framing)) this.reset();
    else lens.move({});
  }

  get #flat(): boolean {
    return !!this.#given.bounds || (this.panZoom && !this.orbit);
  }

  #announceFraming(): void {
    const { position, target, size, bounds } = this.lens;
    const view = [position, target, size, bounds].join();
    // Listeners may edit the scene, which is now being drawn.
    if (view !== this.#framed) queueMicrotask(() => this.fire('gl-change'));
    this.#framed = view;
  }

  #assign<K extends keyof Pose>(name: K, value: unknown, parse: Parser<Pose[K]>): void {
    const parsed = this.read(name, value, parse);
    // A framework assigns the same value on each render, or hands back the one that it has just read.
    const known = [this.#given, this.lens.pose].some((pose) => `${pose[name]}` === `${parsed}`);
    this.#given[name] = parsed;
    if (known) return;
    this.#controls?.glide.stop();
    if (this.#framing) this.reset();
    else this.lens.move({ [name]: parsed });
  }

  #measure(): View {
    flushElements();
    const { scene, node } = this;
    const view = new View();
    if (scene) catchUp(scene);
    const layer = node.layer ?? new Layer(this);
    this.lens.aim(
      view,
      layer.width ?? (scene?.screen.width || 1),
      layer.height ?? (scene?.screen.height || 1),
      layer,
    );
    return view;
  }
}

observeAttributes(GlCamera, 'target', 'size', 'bounds');
