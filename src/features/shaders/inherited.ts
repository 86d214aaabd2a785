import type { ShaderSource } from '../../core/scene/material-overrides.js';
import type { GlContainer } from '../../core/dom/container.js';
import { planBuffers } from './buffers.js';

const adopted = new WeakMap<GlContainer, ShaderSource>();

/**
 * The fragment shader that an element inherits, as its own, if the text asks for buffers: the element then has
 * to keep them. It is built again whenever that may have changed, for as long as `inherits` holds.
 */
export function adoptInherited(element: GlContainer, inherits: boolean): ShaderSource | undefined {
  element.follow('inherited shader', inherits || undefined, (task) => {
    const { shaderHeirs } = element.scene!;
    shaderHeirs.add(element);
    task.onStop(() => shaderHeirs.delete(element));
  });
  // The nodes' own `inheritsFrom` links are as of the last frame.
  let holder = inherits ? element.sceneNode.parent : null;
  while (holder && !holder.childPass && (holder.shape || !holder.overrides?.fragment)) holder = holder.parent;
  const text = holder?.overrides?.fragment?.text;
  if (!text || !planBuffers(text).length) return undefined;
  if (adopted.get(element)?.text !== text) adopted.set(element, { text, owner: element });
  return adopted.get(element);
}
