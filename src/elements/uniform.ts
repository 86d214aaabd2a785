import { parseText } from '../values/scalars.js';
import { attribute, observeAttributes } from './base/attribute.js';
import { GlGiver } from './base/giver.js';
import type { Task } from './base/task.js';
import { followElement, parseReference, type Reference } from './sources/reference.js';
import { UniformValue } from './sources/uniform-value.js';

function followControl(element: Element, task: Task<unknown>): void {
  const control = element as HTMLInputElement;
  const read = (): void =>
    task.publish(/checkbox|radio/.test(control.type) ? control.checked : control.value);
  task.listen(control, 'input change', read);
  // A radio button is not told when another is chosen, and a form is reset only after it says so.
  if (control.type === 'radio') task.listen(control.getRootNode(), 'change', read);
  if (control.form) task.listen(control.form, 'reset', () => setTimeout(read));
  read();
}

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
