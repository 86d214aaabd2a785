import { defineShape } from '../elements/pointer/define-shape.js';
import { GlTriangle } from '../elements/triangle.js';

defineShape('gl-triangle', GlTriangle);

export { GlTriangle };

declare global {
  interface HTMLElementTagNameMap {
    'gl-triangle': GlTriangle;
  }
}
