import { parseText } from '../values/scalars.js';
import { attribute, observeAttributes } from './base/attribute.js';
import { GlGiver } from './base/giver.js';
import { followControl } from './sources/control.js';
import { followElement, parseReference, type Reference } from './sources/reference.js';
import { UniformValue } from './sources/uniform-value.js';

/**
 * Sets a uniform for the element around it.
 *
 * @tag gl-uniform
 */
export class GlUniform extends GlGiver {
  /** As the shader spells it. Members and elements work too: `lights[0].color`. */
  @attribute(parseText, '') name!: string;
  /** The `id` of a form control whose value to follow. */
  @attribute(parseReference) for: Reference | undefined;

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
    if (!this.for) this.#give(value);
  }

  protected override build(): void {
    const name = this.name.trim();
    const reference = typeof this.for === 'string' ? this.for.replace(/^#?/, '#') : this.for;
    if (this.givenUniform?.name !== name) {
      this.givenUniform?.set(undefined);
      this.givenUniform = new UniformValue(this, name, () => this.host?.node);
    }
    this.report('name', name ? undefined : new Error('a uniform needs a name'));
    const followed = this.follow('for', reference, (task) => followElement(task, reference!, followControl));
    this.#give(followed ?? this.#value);
    super.build();
  }

  #give(value: unknown): void {
    const uniform = this.givenUniform;
    const wasSet = uniform?.isSet;
    uniform?.set(value);
    if (uniform?.isSet !== wasSet) this.host?.requestUpdate();
  }
}

observeAttributes(GlUniform, 'value');
