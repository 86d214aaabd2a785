import { define } from '../base/define.js';
import type { GlElement } from '../base/element.js';
import { picking } from '../scene/pointing.js';
import { listenFirst } from './intercept.js';
import { ShapeEvents } from './shape-events.js';

/** Registers a tag that draws, and with it picking and pointer events. */
export function defineShape(tag: string, element: typeof GlElement): void {
  picking.start = (scene) => new ShapeEvents(scene);
  // There is no window on a server.
  if (globalThis.document) listenFirst(window);
  define(tag, element);
}
