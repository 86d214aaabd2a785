import { parseNumberList, type NumberArray, type NumberList } from '../values/numbers.js';
import { attribute, type Parser } from './attribute.js';
import type { GlElement } from './element.js';

const groups = new WeakMap<NumberArray, number>();

/**
 * Declares an attribute that holds many numbers. The property returns them flat; `listOf` also gives their
 * grouping, in an object that is new for each assignment, even of the same array.
 */
export function listAttribute(parse: Parser<NumberList> = parseNumberList): ReturnType<typeof attribute> {
  // What the getter returned keeps its grouping if it is assigned again.
  const declare = attribute((value): NumberList => {
    const { values, group = groups.get(value as NumberArray) } = parse(value);
    if (group) groups.set(values, group);
    return { values, group };
  });
  return (prototype, property) => {
    declare(prototype, property);
    Object.defineProperty(prototype, property, {
      get(this: GlElement) {
        return listOf(this, property)?.values;
      },
    });
  };
}

export const listOf = (element: GlElement, property: string): NumberList | undefined =>
  element.parsed?.[property] as NumberList | undefined;
