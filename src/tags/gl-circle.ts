import { define } from '../elements/base/define.js';
import { GlCircle } from '../elements/circle.js';

define('gl-circle', GlCircle);

export { GlCircle };

declare global {
  interface HTMLElementTagNameMap {
    'gl-circle': GlCircle;
  }
}
