import { defineShape } from '../../features/pointer/define-shape.js';
import { GlCurve } from '../../features/lines/gl-curve.js';

defineShape('gl-curve', GlCurve);

export { GlCurve };

declare global {
  interface HTMLElementTagNameMap {
    'gl-curve': GlCurve;
  }
}
