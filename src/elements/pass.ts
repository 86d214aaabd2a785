import { Layer, type Fit, type PassType } from '../scene/layer.js';
import type { Picture } from '../scene/picture.js';
import type { Vec3 } from '../scene/types.js';
import { parseColor, type Color } from '../values/color.js';
import { integerIn, keyword, parseBoolean } from '../values/scalars.js';
import { attribute } from './base/attribute.js';
import { GlNode, type VectorInput } from './base/node.js';
import { describe } from './base/problems.js';
import type { Task } from './base/task.js';
import { flushElements } from './base/updates.js';
import { projectionOf } from './pointer/pass-projection.js';
import type { Projection } from './scene/pointing.js';
import type { PictureProvider } from './sources/picture.js';

const parseSide = integerIn(1, 8192);

/**
 * Draws the tags inside it into a texture, which others refer to by its `id`. Passes are drawn in document
 * order, before the screen. One that reads itself or a later pass gets the previous frame.
 *
 * @tag gl-pass
 */
export class GlPass extends GlNode implements PictureProvider {
  /** In pixels; the drawing buffer's by default. */
  @attribute(parseSide) width: number | undefined;
  /** In pixels; the drawing buffer's by default. */
  @attribute(parseSide) height: number | undefined;
  /** How each channel is stored: by default `float` under a Shadertoy shader, or else `unsigned-byte`. */
  @attribute(keyword('unsigned-byte', 'half-float', 'float')) type: PassType | undefined;
  /** Smooths the edges of its shapes. By default it is the scene's, unless the pass stores `float` data. */
  @attribute(parseBoolean) antialias: boolean | undefined;
  /** The background. */
  @attribute(parseColor, [0, 0, 0, 0]) clearColor!: Color;
  /** How x and y from -1 to 1 fill the texture, without a camera. */
  @attribute(keyword('stretch', 'contain', 'cover'), 'stretch') fit!: Fit;

  readonly #layer = (this.node.pass = new Layer(this));

  /** As the scene's `project`, for a point in the pass. Null too while no quad or shader shows the pass. */
  project(point: VectorInput): [x: number, y: number] | null {
    return this.#measure()?.project(point) ?? null;
  }

  /** As the scene's `unproject`, for a point in the pass. Null while no quad or shader shows the pass. */
  unproject(x: number, y: number, through?: VectorInput): Vec3 | null {
    return this.#measure()?.unproject(x, y, through) ?? null;
  }

  /** @internal */
  providePicture(task: Task<Picture>): void {
    if (this.scene !== task.element.scene)
      throw new Error(`${describe(this)} is in another scene; refer to that scene instead`);
    task.publish(this.#layer.picture);
  }

  protected override build(): void {
    const { width, height, type, antialias, clearColor, fit } = this;
    super.build();
    Object.assign(this.#layer, { width, height, type, antialias, clearColor, fit });
    this.node.restructure();
  }

  #measure(): Projection | undefined {
    flushElements();
    return this.scene ? projectionOf(this.scene, this.#layer) : undefined;
  }
}
