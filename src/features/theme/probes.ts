import { css } from '@lit/reactive-element';
import type { GlElement } from '../../core/dom/element.js';
import { adoptStyles } from '../../core/dom/adopt-styles.js';
import { shadowRootOf } from '../../core/dom/scene/displayed-paths.js';
import { variablesIn } from './resolve.js';

const STYLES = css`
  .probe {
    position: absolute;
    background-color: light-dark(#000, #fff);
    transition-property: --variables, color, background-color, scale, rotate;
    transition-duration: 1ms;
    transition-behavior: allow-discrete;
    animation: displayed 1ms;
  }
  @keyframes displayed {
    to {
      opacity: 0;
    }
  }
`;

export interface ProbeListener {
  /** A value has changed. */
  changed(): void;
  /** The probe has come to be displayed. Until then it could tell nothing. */
  displayed(): void;
}

/**
 * An empty element, in a tag's shadow root, whose styles depend on one of the tag's values. However the
 * value changes, a transition ends in an event, so nothing is polled.
 */
function createProbe(element: GlElement, text: string, listener: ProbeListener): HTMLElement {
  const probe = element.ownerDocument.createElement('i');
  probe.className = 'probe';
  const variables = variablesIn(text).map((name) => `var(${name},)`);
  probe.style.setProperty('--variables', variables.join('/'));
  // Before version 18, Safari has no transitions of variables. These take a colour, three numbers or an angle.
  for (const property of ['color', 'scale', 'rotate']) probe.style.setProperty(property, text);
  probe.addEventListener('transitionend', listener.changed);
  probe.addEventListener('animationstart', listener.displayed);
  return probe;
}

/** The probes of one tag. */
export class Probes {
  readonly #element: GlElement;
  readonly #listener: ProbeListener;
  readonly #byText = new Map<string, HTMLElement>();

  constructor(element: GlElement, listener: ProbeListener) {
    this.#element = element;
    this.#listener = listener;
  }

  /** Replaces the values that were given before. */
  watch(texts: readonly string[]): void {
    for (const [text, probe] of this.#byText) {
      if (!texts.includes(text) && this.#byText.delete(text)) probe.remove();
    }
    for (const text of texts) {
      const root = shadowRootOf(this.#element);
      adoptStyles(root, STYLES);
      if (!this.#byText.has(text))
        this.#byText.set(text, root.appendChild(createProbe(this.#element, text, this.#listener)));
    }
  }
}
