import { attribute } from '../../core/dom/attribute.js';
import { GlNode, type VectorInput } from '../../core/dom/node.js';
import { isElement, isId, parseReference, resolveUrl, type Reference } from '../../core/dom/reference.js';
import { whenNear } from '../../core/dom/scene/near.js';
import { followTexture } from '../../core/dom/texture-input.js';
import { TextureSource } from '../../core/scene/texture-source.js';
import { numberIn, parseBoolean } from '../../core/values/scalars.js';
import type { Vec3 } from '../../core/values/vectors.js';
import { backgroundOf, TRIANGLE } from './background.js';
import { EnvironmentLight } from './environment.js';
import { loadPanorama, panoramaOf, type Panorama } from './panorama.js';

/**
 * Lights a scene or pass that has a 3D camera with a picture of its surroundings, which adds to any lights.
 * Of several, the last applies.
 *
 * @tag gl-environment
 */
export class GlEnvironment extends GlNode {
  /** An equirectangular `.hdr` file or ordinary picture: a URL, or an element's `#id`. By default, a studio. */
  @attribute(parseReference) src: Reference | undefined;
  /** What its light is multiplied by. */
  @attribute(numberIn(0, Infinity), 1) intensity!: number;
  /** Whether it is shown behind the shapes. */
  @attribute(parseBoolean, false) background!: boolean;
  /**
   * How blurred the background is, from 0 to 1.
   * @type {number}
   */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- It hides a method of every element.
  @attribute(numberIn(0, 1), 0) declare blur: any;

  readonly #light = (this.sceneNode.component = new EnvironmentLight(this.sceneNode));
  readonly #background = (this.sceneNode.shape = backgroundOf(this.#light));

  /**
   * One angle about y; or three, applied about x, then y, then z. Degrees, unless a unit is given.
   * @attr rotation
   */
  override get rotation(): Vec3 {
    return super.rotation;
  }

  override set rotation(value: VectorInput) {
    super.rotation = /^\s*[^\s,]+\s*$/.test(String(value ?? '')) ? `0 ${value} 0` : value;
  }

  protected override build(): void {
    const { sceneNode: node, blur } = this;
    const light = this.#light;
    let panorama: Panorama | undefined;
    super.build();
    try {
      panorama = this.#followSource();
      this.report('picture');
    } catch (error) {
      this.report('picture', error as Error);
    }
    const changed = light.show(panorama, !this.src) || !blur !== !light.blur;
    const geometry = this.background && light.sky ? TRIANGLE : null;
    if (changed || geometry !== this.#background.geometry) node.restructure();
    this.#background.geometry = geometry;
    light.intensity = this.intensity;
    light.blur = blur;
    node.touch();
  }

  /** Returns undefined until the first picture has loaded, and after a failure. */
  #followSource(): Panorama | undefined {
    const { src } = this;
    const { panorama } = this.#light;
    const loaded =
      isElement(src) || isId(src)
        ? followTexture(this, 'src', src)
        : this.follow<Panorama>('src', src, (task) => {
            const url = resolveUrl(src!, this);
            whenNear(task, () => task.load(loadPanorama(url), (file) => task.publish(file)), url);
          });
    if (!(loaded instanceof TextureSource)) return loaded ?? undefined;
    return loaded === panorama?.source ? panorama : panoramaOf(loaded);
  }
}
