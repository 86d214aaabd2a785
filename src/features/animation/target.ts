import { isColorText, parseColor } from '../../core/values/color.js';
import type { Matrix4 } from '../../core/values/matrix4.js';
import { isTransform } from '../../core/values/transform.js';
import { attributeName } from '../../core/dom/attribute.js';
import type { GlContainer } from '../../core/dom/container.js';
import { throwOnBadValues, type GlElement } from '../../core/dom/element.js';

/** What is animated. A value that the page assigns meanwhile is saved, and restored at the end. */
export interface Target {
  show(value: unknown): void;
  /** Throws if it cannot take one of some values. */
  check(values: Iterable<unknown>): void;
  release(): void;
}

type Properties = Record<string, unknown>;

const COUNTS = /^(first|count|instances|segments)$/;

/** The values that animated properties are to get back. */
const keptAside = new WeakMap<object, Properties>();
/** By property. Elements share these, so that engines keep them in one shape. */
const diversions = new Map<string, PropertyDescriptor>();

function diversionOf(key: string): PropertyDescriptor {
  if (!diversions.has(key)) {
    diversions.set(key, {
      configurable: true,
      get(this: object) {
        return Reflect.get(Object.getPrototypeOf(this), key, this);
      },
      set(this: object, value: unknown) {
        keptAside.get(this)![key] = value;
      },
    });
  }
  return diversions.get(key)!;
}

function setterOf(holder: object, key: string): (value: unknown) => void {
  return Object.getOwnPropertyDescriptor(holder, key)?.set ?? setterOf(Object.getPrototypeOf(holder), key);
}

const textOf = (value: unknown): string => `${(value as Partial<Matrix4> | undefined)?.elements ?? value}`;

/** The attribute's text, or null, if that gives the value that it has now: it may follow a theme, or a texture. */
function ownValue(element: GlElement, key: string): unknown {
  const properties = element as unknown as Properties;
  const value = properties[key];
  const text = (properties[key] = element.getAttribute(attributeName(key)));
  return textOf(properties[key]) === textOf(value) ? text : (properties[key] = value);
}

export class PropertyTarget implements Target {
  readonly #element: GlElement;
  readonly #key: string;
  readonly #isCount: boolean;
  readonly #set: (value: unknown) => void;

  constructor(element: GlElement, key: string) {
    this.#element = element;
    this.#key = key;
    this.#isCount = COUNTS.test(key);
    this.#set = setterOf(Object.getPrototypeOf(element), key);
    keptAside.set(element, { ...keptAside.get(element), [key]: ownValue(element, key) });
    Object.defineProperty(element, key, diversionOf(key));
  }

  show(value: unknown): void {
    this.#set.call(this.#element, this.#isCount ? Math.round(value as number) : value);
  }

  check(values: Iterable<unknown>): void {
    try {
      throwOnBadValues(() => {
        for (const value of values) this.show(value);
      });
    } finally {
      this.#restore();
    }
  }

  release(): void {
    delete (this.#element as unknown as Properties)[this.#key];
    this.#restore();
  }

  #restore(): void {
    this.#set.call(this.#element, keptAside.get(this.#element)![this.#key]);
  }
}

export function uniformTarget({ uniformSet }: GlContainer, name: string): Target {
  return {
    show: (value) => uniformSet.animate(name, value),
    // Its type is not known yet, but a word that names no file or element can only be a colour.
    check(values) {
      for (const value of values)
        if (isColorText(value) && /^([a-z]+(\(.*)?|#[\da-f]+)$/i.test(value) && !isTransform(value))
          parseColor(value);
    },
    release: () => uniformSet.animate(name, undefined),
  };
}
