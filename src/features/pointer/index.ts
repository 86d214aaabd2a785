import { picking } from '../../core/dom/hooks.js';
import { listenFirst } from './intercept.js';
import { ShapeEvents } from './shape-events.js';

picking.provide((scene) => new ShapeEvents(scene));

// There is no window on a server.
if (globalThis.document) listenFirst(window);
