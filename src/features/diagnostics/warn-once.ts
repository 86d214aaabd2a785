import type { GlElement } from '../../core/dom/element.js';
import type { GlScene } from '../../core/dom/gl-scene.js';

const told = new WeakMap<GlScene, Set<string>>();

/** One slip in a template is repeated on every shape that it makes, so a scene tells of it once. */
export function warnOnce(element: GlElement, message: string): void {
  const scene = element.scene!;
  const messages = told.get(scene) ?? new Set();
  if (messages.has(message)) return;
  told.set(scene, messages.add(message));
  element.warn(message);
}
