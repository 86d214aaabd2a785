import { defineShape } from '../elements/pointer/define-shape.js';
import { GlCurve } from '../elements/curve.js';

defineShape('gl-curve', GlCurve);

export { GlCurve };

declare global {
  interface HTMLElementTagNameMap {
    'gl-curve': GlCurve;
  }
}
