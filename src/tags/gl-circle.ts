import { defineShape } from '../elements/pointer/define-shape.js';
import { GlCircle } from '../elements/circle.js';

defineShape('gl-circle', GlCircle);

export { GlCircle };

declare global {
  interface HTMLElementTagNameMap {
    'gl-circle': GlCircle;
  }
}
