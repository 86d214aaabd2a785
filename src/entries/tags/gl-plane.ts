import { defineShape } from '../../features/pointer/define-shape.js';
import { GlPlane } from '../../features/solids/gl-plane.js';

defineShape('gl-plane', GlPlane);

export { GlPlane };

declare global {
  interface HTMLElementTagNameMap {
    'gl-plane': GlPlane;
  }
}
