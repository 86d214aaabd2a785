import { defineShape } from '../../features/pointer/define-shape.js';
import { GlTriangle } from '../../features/shapes/gl-triangle.js';

defineShape('gl-triangle', GlTriangle);

export { GlTriangle };

declare global {
  interface HTMLElementTagNameMap {
    'gl-triangle': GlTriangle;
  }
}
