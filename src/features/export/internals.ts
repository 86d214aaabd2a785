import { Gpu } from '../../core/gl/gpu.js';
import { describeType } from '../../core/gl/uniform.js';
import { withoutBatching } from '../../core/render/render-item.js';
import { Renderer } from '../../core/render/renderer.js';

/**
 * What the code that loads on demand needs of the core. It is handed over and not imported, because beside the
 * classic script that code is bundled apart, and a copy of the renderer would have none of its hooks.
 */
export const INTERNALS = { Gpu, Renderer, withoutBatching, describeType };

export type Internals = typeof INTERNALS;
