import { following, type SceneNode } from '../../core/scene/node.js';
import { anyCase, inherit } from '../../core/scene/material-overrides.js';
import { nearestName } from './nearest.js';
import type { GlElement } from '../../core/dom/element.js';
import { warnOnce } from './warn-once.js';

/** `lights` for `lights[0].color`. */
const rootOf = (name: string): string => name.replace(/[.[].*/, '');

/**
 * Pairs each given name that is not declared with the declared name that it was probably meant to be, which is
 * one that is not given too. The given names are exact, or as `anyCase` makes them.
 */
export function findMisspelt(given: readonly string[], declared: readonly string[]): [string, string][] {
  const unset = declared.filter((name) => !given.includes(name) && !given.includes(anyCase(name)));
  return given.flatMap((key): [string, string][] => {
    if (!unset.length || declared.some((name) => name === key || anyCase(name) === key)) return [];
    const right = nearestName(key.replace('~', ''), unset);
    return right ? [[key, right]] : [];
  });
}

/** Whether any shader that a node's value could reach has the name, or is still to load. */
function isUsed(key: string, holder: SceneNode): boolean {
  const usedAt = ({ overrides, shape }: SceneNode): boolean => {
    const sources = [overrides?.vertex, overrides?.fragment, overrides?.common].filter((source) => !!source);
    const codes = [
      ...sources.map(({ text }) => text?.code),
      ...(shape?.chunks ?? []).map((chunk) => chunk.vertexHeader ?? ''),
    ];
    return codes.some(
      (code) => code?.split(/\W+/).some((word) => word === key || anyCase(word) === key) ?? true,
    );
  };
  for (let node = holder.parent; node; node = node.parent) if (usedAt(node)) return true;
  for (let node: SceneNode | null = holder; node; node = following(node, holder))
    if (usedAt(node)) return true;
  return false;
}

/** The keys that have been looked for in each node's shaders, as of one revision of its scene. */
const searched = new WeakMap<SceneNode, { revision: number; keys: Set<string> }>();

/** Every shape of a large group asks about the same value, and each search goes through the whole group. */
function isNewQuestion(key: string, holder: SceneNode): boolean {
  const { revision } = holder.graph!.lists;
  if (searched.get(holder)?.revision !== revision) searched.set(holder, { revision, keys: new Set() });
  const { keys } = searched.get(holder)!;
  return !keys.has(key) && !!keys.add(key);
}

/** Warns of the values that reach a shape and serve no shader, if its program has a uniform of a near name. */
export function checkUniformNames(node: SceneNode, uniforms: readonly string[]): void {
  const declared = uniforms.map(rootOf);
  inherit(node, true, (overrides, holder) => {
    for (const [key, right] of findMisspelt([...(overrides.uniforms?.keys() ?? [])].map(rootOf), declared)) {
      if (!isNewQuestion(key, holder) || isUsed(key, holder)) continue;
      warnOnce(
        holder.owner as GlElement,
        `sets ${key.replace('~', '')}, which no shader declares. Did you mean ${right}?`,
      );
    }
  });
}
