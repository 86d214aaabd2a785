import { attribute } from '../../core/dom/attribute.js';
import { GlNode, type VectorInput } from '../../core/dom/node.js';
import { describe } from '../../core/dom/problems.js';
import type { Projection } from '../../core/dom/scene/projection.js';
import type { Task } from '../../core/dom/task.js';
import type { TextureProvider } from '../../core/dom/texture-input.js';
import { flushElements } from '../../core/dom/updates.js';
import type { Fit, PassType } from '../../core/scene/render-pass.js';
import type { Sampling, TextureSource } from '../../core/scene/texture-source.js';
import type { Vec3 } from '../../core/scene/types.js';
import { parseColor, type Color } from '../../core/values/color.js';
import { integerIn, keyword, parseBoolean } from '../../core/values/scalars.js';
import { projectionOf } from '../projection/pass-projection.js';
import { OutputPass, outputsHook } from './outputs.js';

const parseSide = integerIn(1, 8192);

/**
 * Draws the tags inside it into a texture, which others refer to by its `id`. Passes are drawn in document
 * order, before the screen. One that reads itself or a later pass gets the previous frame.
 *
 * @tag gl-pass
 */
export class GlPass extends GlNode implements TextureProvider {
  /** In pixels; the drawing buffer's by default. */
  @attribute(parseSide) width: number | undefined;
  /** In pixels; the drawing buffer's by default. */
  @attribute(parseSide) height: number | undefined;
  /** How each channel is stored: by default `float` under a Shadertoy shader, or else `unsigned-byte`. */
  @attribute(keyword('unsigned-byte', 'half-float', 'float')) type: PassType | undefined;
  /** How many colour attachments it has, for a fragment shader with several outputs. */
  @attribute(integerIn(1, 8), 1) outputs!: number;
  /** Smooths the edges of its shapes. By default it is the scene's, unless the pass stores `float` data or has several outputs. */
  @attribute(parseBoolean) antialias: boolean | undefined;
  /** The background. */
  @attribute(parseColor, [0, 0, 0, 0]) clearColor!: Color;
  /** How x and y from -1 to 1 fill the texture, without a camera. */
  @attribute(keyword('stretch', 'contain', 'cover'), 'stretch') fit!: Fit;

  readonly #pass = (this.sceneNode.childPass = new OutputPass(this));
  /** The textures that name one of its outputs. */
  readonly #readers = new Map<Task<boolean>, Sampling['output']>();

  /** As the scene's `project`, for a point in the pass. Null too while no quad or shader shows the pass. */
  project(point: VectorInput, within?: GlNode): [x: number, y: number] | null {
    return this.#measure(within)?.project(point) ?? null;
  }

  /** As the scene's `unproject`, for a point in the pass. Null while no quad or shader shows the pass. */
  unproject(x: number, y: number, through?: VectorInput, within?: GlNode): Vec3 | null {
    return this.#measure(within)?.unproject(x, y, through) ?? null;
  }

  /** @internal */
  provideTexture(task: Task<TextureSource>): void {
    if (this.scene !== task.element.scene)
      throw new Error(`${describe(this)} is in another scene; refer to that scene instead`);
    task.publish(this.#pass.source);
  }

  /** @internal Publishes whether it has an output, until the task stops. */
  provideOutput(task: Task<boolean>, output: Sampling['output']): void {
    this.#readers.set(task, output);
    task.onStop(() => {
      this.#readers.delete(task);
      this.requestUpdate();
    });
    this.requestUpdate();
  }

  protected override build(): void {
    const { width, height, type, outputs, antialias, clearColor, fit } = this;
    const pass = this.#pass;
    const depthIsRead = [...this.#readers.values()].includes('depth');
    super.build();
    Object.assign(pass, { width, height, type, outputs, depthIsRead, antialias, clearColor, fit });
    const hook = outputs > 1 && outputsHook(pass);
    this.sceneNode.component = hook ? { attach: () => pass.materialHooks.set('outputs', hook) } : null;
    for (const [task, output] of this.#readers) {
      if (output === 'depth' || output! < outputs) task.publish(true);
      else
        task.fail(
          new Error(
            `${describe(this)} has no output ${output}; they count from 0, so set outputs="${output! + 1}" on it`,
          ),
        );
    }
    this.sceneNode.restructure();
  }

  #measure(within: GlNode = this): Projection | undefined {
    flushElements();
    return this.scene ? projectionOf(this.scene, this.#pass)?.within(within.sceneNode) : undefined;
  }
}
