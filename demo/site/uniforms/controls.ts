import { create } from '../dom.js';
import type { Uniform } from './declarations.js';
import { createField, kindOf, type Field } from './fields.js';

export interface UniformInput {
  /** Its place in `uniforms`. */
  index: number;
  name: string;
  /** Ready to be an attribute's value. */
  value: string;
}

declare global {
  interface HTMLElementTagNameMap {
    'uniform-controls': UniformControls;
  }
  interface HTMLElementEventMap {
    'uniform-input': CustomEvent<UniformInput>;
  }
}

/**
 * Sliders, colour pickers and checkboxes for a list of uniforms. It knows no editor or scene: set `uniforms`,
 * for example to `parseUniforms(glsl)`, and listen for `uniform-input`.
 */
export class UniformControls extends HTMLElement {
  readonly #rows: { key: string; element: HTMLElement; field: Field }[] = [];

  /** A row that still fits its uniform is kept, so that a drag and the focus survive. */
  set uniforms(uniforms: Uniform[]) {
    for (const { element } of this.#rows.splice(uniforms.length)) element.remove();
    uniforms.forEach((uniform, index) => {
      const { name, type, range, value } = uniform;
      const key = [name, type, range, kindOf(uniform)].join();
      const old = this.#rows[index];
      // A drag can bring a vector within the range of a colour.
      const isHeld = old?.key.startsWith(`${name},${type},`) && old.element.contains(document.activeElement);
      if (old?.key !== key && !isHeld) {
        const field = createField(uniform, (value) =>
          this.dispatchEvent(new CustomEvent('uniform-input', { detail: { index, name, value } })),
        );
        const element = create('div', { className: 'uniform' }, create('code', {}, name), field.element);
        if (old) old.element.replaceWith(element);
        else this.append(element);
        this.#rows[index] = { key, element, field };
      }
      this.#rows[index].field.show(value);
    });
  }
}

customElements.define('uniform-controls', UniformControls);
