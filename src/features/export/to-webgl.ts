import type { GlScene } from '../../core/dom/gl-scene.js';
import type { Internals } from './internals.js';
import { writeListing } from './listing/write.js';
import { whenDrawn } from './trace/capture.js';
import { SpareContext } from './trace/spare-context.js';

/** The text of a page that draws a scene's picture in plain WebGL2. */
export async function toWebGL(scene: GlScene, internals: Internals): Promise<string> {
  await whenDrawn(scene);
  const spare = new SpareContext(internals);
  try {
    return await writeListing(scene, spare).page();
  } finally {
    spare.dispose();
  }
}
