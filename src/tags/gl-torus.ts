import { define } from '../elements/base/define.js';
import { GlTorus } from '../elements/torus.js';

define('gl-torus', GlTorus);

export { GlTorus };

declare global {
  interface HTMLElementTagNameMap {
    'gl-torus': GlTorus;
  }
}
