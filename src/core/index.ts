import { define } from './dom/define.js';
import { GlScene } from './dom/gl-scene.js';

define('gl-scene', GlScene);

export { GlScene };

declare global {
  interface HTMLElementTagNameMap {
    'gl-scene': GlScene;
  }
}
