import { define } from '../../core/dom/define.js';
import { GlScene } from '../../core/dom/gl-scene.js';
import { setFeatureLoader, type FeatureLoader } from '../../core/hook.js';

/** The loader comes first, since a scene may ask for features as soon as it is upgraded. */
export function start(loader: FeatureLoader): void {
  setFeatureLoader(loader);
  define('gl-scene', GlScene);
}
