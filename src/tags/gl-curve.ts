import { define } from '../elements/base/define.js';
import { GlCurve } from '../elements/curve.js';

define('gl-curve', GlCurve);

export { GlCurve };

declare global {
  interface HTMLElementTagNameMap {
    'gl-curve': GlCurve;
  }
}
