import { defineShape } from '../../features/pointer/define-shape.js';
import { GlCircle } from '../../features/solids/gl-circle.js';

defineShape('gl-circle', GlCircle);

export { GlCircle };

declare global {
  interface HTMLElementTagNameMap {
    'gl-circle': GlCircle;
  }
}
