import { anyCase } from '../scene/material-overrides.js';
import type { GlContainer } from './container.js';
import { UniformEntry } from './uniform-entry.js';

export const isUniformAttribute = (name: string): boolean =>
  name.startsWith('u_') || name.startsWith('uniform-');

type Properties = Record<string, unknown>;

/** The uniforms that an element's attributes and `uniforms` property give. The latest write to a name wins. */
export class UniformSet {
  /** By exact name for the property, and by `anyCase` for attributes. */
  readonly values = new Map<string, UniformEntry>();
  readonly #element: GlContainer;
  readonly #assigned: Properties = {};
  #properties: Properties | undefined;
  /** The names that `<gl-animate>` holds, whatever is assigned. */
  #animated: Set<string> | undefined;

  constructor(element: GlContainer) {
    this.#element = element;
  }

  get properties(): Properties {
    return (this.#properties ??= new Proxy(this.#assigned, {
      get: (assigned, name) =>
        this.values.get(name as string)?.raw ??
        assigned[name as string] ??
        this.values.get(anyCase(String(name)))?.raw,
      set: (_, name: string, value) => (this.#assign(name, value), true),
      deleteProperty: (_, name: string) => (this.#assign(name, undefined), true),
    }));
  }

  assign(values: Properties | null): void {
    const next = { ...values };
    for (const name in this.#assigned) if (!(name in next)) this.#assign(name, undefined);
    for (const name in next) this.#assign(name, next[name]);
  }

  /** Shows an animation's value or, given none, the one that was assigned. */
  animate(name: string, value: unknown): void {
    (this.#animated ??= new Set())[value === undefined ? 'delete' : 'add'](name);
    this.#set(name, name, value ?? this.#assigned[name]);
  }

  readAttributes(): void {
    const element = this.#element;
    const present = new Set<string>();
    for (const attribute of element.getAttributeNames().filter(isUniformAttribute)) {
      const name = attribute.replace('uniform-', '');
      const key = anyCase(name);
      const text = element.getAttribute(attribute);
      const old = this.values.get(key);
      present.add(key);
      if (old?.raw === text) continue;
      this.#set(key, name, text);
      if (old) for (const exact in this.#assigned) if (anyCase(exact) === key) this.#assign(exact, undefined);
    }
    for (const [key, { name }] of this.values)
      if (key !== name && !present.has(key)) this.#set(key, name, undefined);
  }

  #assign(name: string, value: unknown): void {
    if (value === undefined || value === null) delete this.#assigned[name];
    else this.#assigned[name] = value;
    if (!this.#animated?.has(name)) this.#set(name, name, value);
  }

  #set(key: string, name: string, raw: unknown): void {
    const element = this.#element;
    const old = this.values.get(key);
    const value = old ?? new UniformEntry(element, name, () => element.sceneNode);
    value.set(raw);
    if (!!old === value.isSet) return;
    if (old) this.values.delete(key);
    else this.values.set(key, value);
    element.requestUpdate();
  }
}
