import { define } from '../elements/base/define.js';
import { GlLight } from '../elements/light.js';

define('gl-light', GlLight);

export { GlLight };

declare global {
  interface HTMLElementTagNameMap {
    'gl-light': GlLight;
  }
}
