import { define } from '../elements/base/define.js';
import { GlCamera } from '../elements/camera.js';

define('gl-camera', GlCamera);

export { GlCamera };

declare global {
  interface HTMLElementTagNameMap {
    'gl-camera': GlCamera;
  }
}
