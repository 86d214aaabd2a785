import type { TypedArray } from '../../../core/scene/types.js';
import { bytesOf } from '../trace/buffers.js';
import type { Upload } from '../trace/objects.js';
import { startTag } from '../trace/tags.js';
import { HELPERS, type Helper } from './helpers.js';
import { arrayLiteral, camelCase, comment, float, toBase64 } from './text.js';

/** A longer array goes to the end of the page, out of the reader's way. */
const MAX_INLINE_ROWS = 12;
/** A longer one is written as base64, which is a third of the size. */
const MAX_NUMBERS = 20_000;

/** Lines that belong together. */
export interface Block {
  /** Each may hold line ends. */
  lines: string[];
  /** The tags that it is there for. */
  users: Iterable<Element>;
}

/** A page of plain WebGL while it is being written: its sections, and the names that are taken. */
export class Listing {
  readonly helpers = new Set<Helper>();
  /** Runs once. */
  readonly setup: Block[] = [];
  /** Runs in each frame. */
  readonly loop: Block[] = [];
  readonly data: Block[] = [];
  readonly pictures: { id: string; upload: Upload; users: ReadonlySet<Element> }[] = [];
  /** The variables of the frame that some expression has used, such as `time`. */
  readonly variables = new Set<'time' | 'delta' | 'frame' | 'drag' | 'mouse'>();
  /** What the page cannot follow, for the comment at its top. */
  readonly notes = new Set<string>();
  readonly #counts = new Map(
    ['canvas', 'gl', 'draw', 'time', 'delta', 'frame', 'drag', 'mouse', ...Object.keys(HELPERS)].map(
      (name) => [name, 1],
    ),
  );
  readonly #stems = new Map<Element, string>();
  readonly #explained = new Set<string>();

  /** A name that nothing else has. */
  name(...parts: string[]): string {
    const base = camelCase(...parts);
    let name = base;
    while (this.#counts.has(name)) {
      const count = this.#counts.get(base)! + 1;
      this.#counts.set(base, count);
      name = base + count;
    }
    this.#counts.set(name, 1);
    return name;
  }

  /** What the names of an element's objects start with: its id, or else its tag. */
  stem(element: Element | undefined): string {
    if (!element) return 'extra';
    if (!this.#stems.has(element)) {
      const isUsable = /^[a-z][\w-]{0,30}$/i.test(element.id);
      this.#stems.set(element, this.name(isUsable ? element.id : element.localName.replace(/^gl-/, '')));
    }
    return this.#stems.get(element)!;
  }

  /** A comment that explains an idea, the first time that it comes up. */
  explain(text: string): string[] {
    if (this.#explained.has(text)) return [];
    this.#explained.add(text);
    return [comment(text)];
  }

  /** Puts a constant at the end of the page, and returns its name. */
  store(name: string, value: string, users: ReadonlySet<Element>): string {
    const unique = this.name(name);
    this.data.push({ lines: [`const ${unique} = ${value};`], users });
    return unique;
  }

  /** An expression for a typed array, with `perRow` numbers to a line. */
  array(array: TypedArray, perRow: number, name: string, users: ReadonlySet<Element>): string {
    const type = (array as unknown as { [Symbol.toStringTag]: string })[Symbol.toStringTag];
    if (array.length > 4 * MAX_INLINE_ROWS && array.every((value) => !value))
      return `new ${type}(${array.length})`;
    if (array.length > MAX_NUMBERS) {
      this.helpers.add('decode');
      return `new ${type}(decode(${this.store(`${name} data`, `'${toBase64(bytesOf(array))}'`, users)}))`;
    }
    const numbers = Array.from(array, (value) => (type === 'Float32Array' ? float(value) : value));
    const isShort = array.length <= perRow * MAX_INLINE_ROWS;
    const literal = `new ${type}(${arrayLiteral(numbers, isShort ? perRow : perRow * Math.ceil(8 / perRow))})`;
    return isShort ? literal : this.store(`${name} data`, literal, users);
  }
}

/** The comment above a block. */
export function heading(element: Element | undefined, what = ''): string {
  return comment(element ? startTag(element) + (what && `: ${what}`) : what[0].toUpperCase() + what.slice(1));
}
