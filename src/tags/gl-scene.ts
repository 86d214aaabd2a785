import { define } from '../elements/base/define.js';
import { GlScene } from '../elements/scene.js';

define('gl-scene', GlScene);

export { GlScene };

declare global {
  interface HTMLElementTagNameMap {
    'gl-scene': GlScene;
  }
}
