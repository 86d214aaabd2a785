import { define } from '../../core/dom/define.js';
import type { GlElement } from '../../core/dom/element.js';
import { picking } from '../../core/dom/scene/projection.js';
import { listenFirst } from './intercept.js';
import { ShapeEvents } from './shape-events.js';

/** Registers a tag that draws, and with it picking and pointer events. */
export function defineShape(tag: string, element: typeof GlElement): void {
  picking.start = (scene) => new ShapeEvents(scene);
  // There is no window on a server.
  if (globalThis.document) listenFirst(window);
  define(tag, element);
}
