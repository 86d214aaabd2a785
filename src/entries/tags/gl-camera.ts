import { define } from '../../core/dom/define.js';
import { GlCamera } from '../../features/camera/gl-camera.js';

define('gl-camera', GlCamera);

export { GlCamera };

declare global {
  interface HTMLElementTagNameMap {
    'gl-camera': GlCamera;
  }
}
