import { defineShape } from '../elements/pointer/define-shape.js';
import { GlPlane } from '../elements/plane.js';

defineShape('gl-plane', GlPlane);

export { GlPlane };

declare global {
  interface HTMLElementTagNameMap {
    'gl-plane': GlPlane;
  }
}
