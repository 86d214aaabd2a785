import { newMatrix } from '../scene/matrix.js';
import { Matrix4 } from '../values/matrix4.js';
import { parseTransform } from '../values/transform.js';
import { parsePosition, parseRotation, parseScale, type Vec3 } from '../values/vectors.js';
import { observeAttributes } from './attribute.js';
import { GlContainer } from './container.js';
import { stateAttribute } from './state-attribute.js';
import { flushElements } from './updates.js';

export type VectorInput = string | number | ArrayLike<number> | null | undefined;

export type Comparison = 'never' | 'less' | 'equal' | 'lequal' | 'greater' | 'notequal' | 'gequal' | 'always';

const ZERO: Readonly<Vec3> = [0, 0, 0];
const ONE: Readonly<Vec3> = [1, 1, 1];
// It starts with a fraction, like `IDENTITY`.
const UNSHAPED = [0.5, 0, 0, ...ONE].fill(0, 0, 1);
const ROTATION = 0;
const SCALE = 3;

/**
 * An element with a place in the scene. These setters write the node at once, which is several times as
 * fast as going through an update.
 *
 * @attr {boolean} hidden - Draws neither this element nor what is inside it, as does `style="display: none"`.
 */
export class GlNode extends GlContainer {
  /** The part of the target that it is drawn into: x, y, width and height, as shares from the bottom left. */
  @stateAttribute viewport: number[] | undefined;
  /** The part of the target that it is cut to, given as `viewport` is. */
  @stateAttribute scissor: number[] | undefined;
  /** The comparison of the depth test, which it turns on. `lequal` by default. */
  @stateAttribute depthFunc: Comparison | undefined;
  /** The winding of the triangles that face the viewer; `ccw` by default. */
  @stateAttribute frontFace: 'ccw' | 'cw' | undefined;
  /** The channels that are written, such as `r g`, or `none`. */
  @stateAttribute colorMask: string | undefined;
  /** Source and destination factors, such as `src-alpha one`, and optionally two more for alpha. They beat `blend`. */
  @stateAttribute blendFunc: string | undefined;
  /** `add`, `subtract`, `reverse-subtract`, `min` or `max`, and optionally another for alpha. */
  @stateAttribute blendEquation: string | undefined;
  /** The colour of the `constant-color` and `constant-alpha` factors. */
  @stateAttribute blendColor: number[] | undefined;
  /** The stencil test's comparison, reference value and optional mask, such as `equal 1`. */
  @stateAttribute stencilFunc: string | undefined;
  /** What is written where the stencil test fails, where the depth test fails and where both pass: `keep keep replace`. */
  @stateAttribute stencilOp: string | undefined;
  /** The bits that `stencil-op` may change; 255 by default. */
  @stateAttribute stencilMask: number | undefined;

  #rotationAndScale = UNSHAPED;

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'hidden', 'style'];
  }

  /**
   * Two or three numbers.
   * @attr position
   */
  get position(): Vec3 {
    return this.sceneNode.local.slice(12, 15) as Vec3;
  }

  set position(value: VectorInput) {
    const position = this.isPlain(value, 2, 3)
      ? value
      : (this.read('position', value, parsePosition) ?? ZERO);
    this.sceneNode.setPosition(position);
  }

  /**
   * One angle about z; or three, applied about x, then y, then z. Degrees, unless a unit is given.
   * @attr rotation
   */
  get rotation(): Vec3 {
    return this.#rotationAndScale.slice(ROTATION, SCALE) as Vec3;
  }

  set rotation(value: VectorInput) {
    this.#setRotationScale(
      ROTATION,
      this.isPlain(value, 3, 3) ? value : (this.read('rotation', value, parseRotation) ?? ZERO),
    );
  }

  /**
   * One to three numbers.
   * @attr scale
   */
  get scale(): Vec3 {
    return this.#rotationAndScale.slice(SCALE) as Vec3;
  }

  set scale(value: VectorInput) {
    this.#setRotationScale(
      SCALE,
      this.isPlain(value, 3, 3) ? value : (this.read('scale', value, parseScale) ?? ONE),
    );
  }

  /**
   * Applied after scale, rotation and position: a `Matrix4`, 16 numbers, or a list such as
   * `translate(0.5 0) rotate(30)`.
   * @attr transform
   */
  get transform(): Matrix4 {
    return new Matrix4().set(this.sceneNode.transform ?? newMatrix());
  }

  set transform(value: VectorInput | Matrix4 | DOMMatrixReadOnly) {
    this.sceneNode.transform = this.read('transform', value, parseTransform) ?? null;
  }

  /** From this element's space to the scene's. */
  get worldMatrix(): Matrix4 {
    flushElements();
    return new Matrix4().set(this.sceneNode.world);
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name !== 'hidden' && name !== 'style') return super.attributeChangedCallback(name, old, value);
    const hidden = this.hasAttribute('hidden') || this.style.display === 'none';
    if (hidden === this.sceneNode.hidden) return;
    this.sceneNode.hidden = hidden;
    this.sceneNode.restructure();
  }

  #setRotationScale(at: number, numbers: readonly number[]): void {
    if (this.#rotationAndScale === UNSHAPED) this.#rotationAndScale = UNSHAPED.slice();
    for (let i = 0; i < 3; i++) this.#rotationAndScale[at + i] = numbers[i];
    this.sceneNode.setRotationScale(this.#rotationAndScale);
  }
}

observeAttributes(GlNode, 'position', 'rotation', 'scale', 'transform');
