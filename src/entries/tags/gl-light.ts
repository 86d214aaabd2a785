import { define } from '../../core/dom/define.js';
import { GlLight } from '../../features/lighting/gl-light.js';

define('gl-light', GlLight);

export { GlLight };

declare global {
  interface HTMLElementTagNameMap {
    'gl-light': GlLight;
  }
}
