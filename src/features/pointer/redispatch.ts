import type { Vec3 } from '../../core/scene/types.js';
import { flatParent } from '../../core/dom/flat-tree.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { offsetOf, redispatched } from '../../core/dom/scene/coordinates.js';
import type { PickResult } from '../../core/dom/scene/projection.js';

/** A pointer event from a shape. */
export interface GlPointerEvent extends PointerEvent {
  /** Where the shape is under the pointer, in the space of the scene or of its pass. */
  readonly point: Vec3;
  /** Which point or instance, from 0. */
  readonly index: number;
  /** For a model: the name of the node, or else of its nearest ancestor that has one. */
  readonly node?: string;
  /** For a model: the name of the material. */
  readonly material?: string;
}

/** An element and its ancestors, up to the scene but without it. */
export function pathOf(element: Element | null | undefined, scene: GlScene): Element[] {
  const path: Element[] = [];
  for (; element && element !== scene; element = flatParent(element)) path.push(element);
  return element ? path : [];
}

/** A shape has no box to give an event its offsets, so they are the scene's, as an SVG shape's are. */
export function describeHit(event: MouseEvent, scene: GlScene, hit: PickResult | null): void {
  const [offsetX, offsetY] = offsetOf(event, scene.dom.picture);
  const { point, index, node, material } = hit ?? {};
  const details = { offsetX, offsetY, point, index, node, material };
  for (const [name, value] of Object.entries(details)) Object.defineProperty(event, name, { value });
}

/** Sends a copy of the browser's event, perhaps under another name. Returns false if it was cancelled. */
export function redispatch(
  source: MouseEvent,
  target: Element,
  scene: GlScene,
  hit: PickResult | null,
  type = source.type,
  relatedTarget = source.relatedTarget,
): boolean {
  const travels = !/enter|leave/.test(type);
  const init: Record<string, unknown> = {};
  for (const key in source)
    if (!/coalesced|predicted/i.test(key)) init[key] = source[key as keyof MouseEvent];
  Object.assign(init, { relatedTarget, bubbles: travels, cancelable: travels, composed: travels });
  const event = new PointerEvent(type, init);
  redispatched.set(event, source);
  describeHit(event, scene, hit);
  return target.dispatchEvent(event);
}

/** Stops the browser's event from propagating, since a copy is about to replace it. */
export const withhold = (event: Event): void => event.stopImmediatePropagation();
