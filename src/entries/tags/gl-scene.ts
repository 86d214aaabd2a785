import { define } from '../../core/dom/define.js';
import { GlScene } from '../../core/dom/gl-scene.js';

define('gl-scene', GlScene);

export { GlScene };

declare global {
  interface HTMLElementTagNameMap {
    'gl-scene': GlScene;
  }
}
