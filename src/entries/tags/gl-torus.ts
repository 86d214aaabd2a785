import { defineShape } from '../../features/pointer/define-shape.js';
import { GlTorus } from '../../features/solids/gl-torus.js';

defineShape('gl-torus', GlTorus);

export { GlTorus };

declare global {
  interface HTMLElementTagNameMap {
    'gl-torus': GlTorus;
  }
}
