import { defineShape } from '../elements/pointer/define-shape.js';
import { GlTorus } from '../elements/torus.js';

defineShape('gl-torus', GlTorus);

export { GlTorus };

declare global {
  interface HTMLElementTagNameMap {
    'gl-torus': GlTorus;
  }
}
