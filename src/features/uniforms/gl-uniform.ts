import { attribute, observeAttributes } from '../../core/dom/attribute.js';
import { followElement } from '../../core/dom/follow-element.js';
import { parseReference, type Reference } from '../../core/dom/reference.js';
import { GlResource } from '../../core/dom/resource.js';
import { UniformEntry } from '../../core/dom/uniform-entry.js';
import type { UniformValue } from '../../core/scene/material-overrides.js';
import { parseText } from '../../core/values/scalars.js';
import { followCamera } from './camera-matrix.js';
import { followControl } from './form-control.js';

/**
 * Sets a uniform for the element around it.
 *
 * @tag gl-uniform
 */
export class GlUniform extends GlResource {
  /** As the shader spells it. Members and elements work too: `lights[0].color`. */
  @attribute(parseText, '') name!: string;
  /** The `id` of a form control whose value to follow. */
  @attribute(parseReference) for: Reference | undefined;

  /** The `#id` of a `<gl-camera>`. The value is its projection × its view × the model matrix of the shape being drawn. */
  @attribute(parseReference) camera: Reference | undefined;

  #value: unknown;

  /**
   * Numbers, a colour, a transform list or a picture, to suit the uniform's type.
   * @attr value
   */
  get value(): unknown {
    return this.#value;
  }

  set value(value: unknown) {
    this.#value = value;
    if (!this.for && !this.camera) this.#give(value);
  }

  protected override build(): void {
    const name = this.name.trim();
    const [reference, camera] = [this.for, this.camera].map((given) =>
      typeof given === 'string' ? given.replace(/^#?/, '#') : given,
    );
    const toClip =
      this.follow<UniformValue['toClip']>('camera', camera, (task) =>
        followElement(task, camera!, followCamera),
      ) ?? undefined;
    if (this.providedUniform?.name !== name || this.providedUniform.toClip !== toClip) {
      this.providedUniform?.set(undefined);
      this.providedUniform = new UniformEntry(this, name, () => this.host?.sceneNode);
      this.providedUniform.toClip = toClip;
    }
    this.report('name', name ? undefined : new Error('a uniform needs a name'));
    const followed = this.follow('for', reference, (task) => followElement(task, reference!, followControl));
    this.#give(toClip ? 'none' : (followed ?? this.#value));
    super.build();
  }

  #give(value: unknown): void {
    const uniform = this.providedUniform;
    const wasSet = uniform?.isSet;
    uniform?.set(value);
    if (uniform?.isSet !== wasSet) this.host?.requestUpdate();
  }
}

observeAttributes(GlUniform, 'value');
