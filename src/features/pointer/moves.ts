import { vec3 } from 'gl-matrix';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { offsetOf } from '../../core/dom/scene/coordinates.js';
import type { PickResult } from '../../core/dom/scene/projection.js';
import { projectionAlong } from '../projection/pass-projection.js';
import type { Hit } from './pick.js';
import { describeHit, pathOf, redispatch } from './redispatch.js';

// A move cannot wait for a pick, and the rest of the page needs it at once. So the browser's own event bubbles on from
// the scene, with the shape as its target, and the listeners below the scene get a copy.

/** A hit, moved to an event's place at the same depth. */
export function slide(scene: GlScene, hit: Hit, event: MouseEvent): Hit {
  const place = offsetOf(event, scene.dom.picture);
  const point = projectionAlong(scene, hit.route)
    ?.within(hit.sceneNode)
    .unproject(...place, hit.point);
  return point ? { ...hit, point } : hit;
}

export function isSameHit(a: PickResult | null, b: PickResult | null): boolean {
  if (!a || !b) return a === b;
  return a.element === b.element && a.index === b.index && vec3.equals(a.point, b.point);
}

const hostOf = (node: Node): Element | undefined => (node.getRootNode?.() as ShadowRoot | undefined)?.host;

/** A listener outside a shadow root sees its host in place of what is inside. */
function seenFrom(listener: EventTarget | null, target: Element): Element {
  const hosts = new Set<Element>();
  for (let host = listener && hostOf(listener as Node); host; host = hostOf(host)) hosts.add(host);
  for (let host; (host = hostOf(target)) && !hosts.has(host);) target = host;
  return target;
}

/** Has the browser's move name a shape as its target, which is how frameworks find their handlers. */
export function retarget(event: MouseEvent, scene: GlScene, hit: PickResult): void {
  const composedPath = event.composedPath.bind(event);
  describeHit(event, scene, hit);
  Object.defineProperties(event, {
    target: { get: () => seenFrom(event.currentTarget, hit.element) },
    composedPath: {
      value(): EventTarget[] {
        const path = composedPath();
        const at = path.indexOf(scene);
        return at < 0 ? path : [...pathOf(hit.element, scene), ...path.slice(at)];
      },
    },
  });
}

/**
 * Sends a copy of a move that stops short of the scene. One that corrects what the browser's move said goes on
 * to the document, which is the highest that a framework listens.
 */
export function relayMove(move: MouseEvent, scene: GlScene, hit: PickResult | null, corrects = false): void {
  const last = corrects ? scene.ownerDocument : scene.dom.content;
  const stop = (copy: Event): void => copy.stopPropagation();
  last.addEventListener(move.type, stop);
  redispatch(move, hit?.element ?? scene, scene, hit);
  last.removeEventListener(move.type, stop);
}
