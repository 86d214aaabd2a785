import { nameKeys } from '../../core/render/names.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { GlslType, UniformProvider } from '../../core/scene/shader-chunk.js';
import { anyCase, inherit, type UniformValue } from '../../core/scene/material-overrides.js';

/** The longest array whose elements can be set one by one. */
const MAX_ELEMENTS = 256;

type Found = [given: UniformValue, path: string, holder: SceneNode];

/** The nearest value that the author gave a uniform, or a struct or array that it is part of. */
export function findGiven(
  node: SceneNode,
  name: string,
  crossesPasses: boolean,
  whole = false,
): Found | undefined {
  return inherit(node, crossesPasses, ({ uniforms }, holder): Found | undefined => {
    for (let key = name; uniforms && key; key = whole ? '' : key.replace(/[.[]?[^.[]*$/, '')) {
      const given = uniforms.get(key) ?? uniforms.get(anyCase(key));
      if (given) return [given, name.slice(key.length), holder];
    }
    return undefined;
  });
}

function provide(
  node: SceneNode,
  name: string,
  whole: boolean,
  fallback?: ArrayLike<number>,
): UniformProvider | undefined {
  const found = findGiven(node, name, true, whole);
  if (!found) return undefined;
  const [given, path, holder] = found;
  if (given.toClip) return given.toClip;
  // A change to the node's own value marks its pass; one further up may be in another pass.
  if (holder === node) return (_, type) => given.numbers(type, path) ?? fallback;
  return (draw, type) => draw.follow(given).numbers(type, path) ?? fallback;
}

/** `fallback` stands in for a value that is bad, and for the elements of an array that are not set one by one. */
export function authorValueProvider(
  node: SceneNode,
  name: string,
  type: GlslType,
  fallback?: ArrayLike<number>,
): UniformProvider | undefined {
  const whole = provide(node, name, false, fallback);
  if (type.length === 1 || type.length > MAX_ELEMENTS) return whole;
  const elements = Array.from({ length: type.length }, (_, index) =>
    provide(node, `${name}[${index}]`, true),
  );
  if (!elements.some(Boolean)) return whole;
  const elementType = { ...type, length: 1 };
  const size = type.rows * type.columns;
  const values = new Float64Array(size * type.length);
  return (draw) => {
    values.fill(0).set((whole?.(draw, type) ?? fallback ?? []) as number[]);
    elements.forEach((element, index) =>
      values.set((element?.(draw, elementType) ?? []) as number[], index * size),
    );
    return values;
  };
}

/**
 * Shares textures out among samplers: first by a given value or by name, then the unnamed ones in order.
 * `declared` are the samplers in the order of the text, and `active` has an entry for each array element.
 */
export function assignTextures(
  node: SceneNode,
  textures: readonly Texture[],
  declared: readonly string[],
  active: readonly string[],
): Map<string, Texture> {
  const assigned = new Map<string, Texture>();
  const unnamed = textures.filter(({ name }) => !name);
  const elementsOf = (name: string): string[] => active.filter((other) => other.startsWith(name + '['));
  const ordered = declared.flatMap((name) => (elementsOf(name).length ? elementsOf(name) : name));
  const samplers = new Set([...ordered, ...active]);
  for (const sampler of samplers) {
    const given = findGiven(node, sampler, false);
    const alike = (name: string): boolean =>
      !samplers.has(name) && nameKeys(sampler).includes(nameKeys(name)[0]);
    const texture =
      given?.[0].texture(given[1]) ??
      textures.find(({ name }) => name && (name === sampler || alike(name))) ??
      unnamed.shift();
    if (texture) assigned.set(sampler, texture);
  }
  return assigned;
}
