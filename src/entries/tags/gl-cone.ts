import { defineShape } from '../../features/pointer/define-shape.js';
import { GlCone } from '../../features/solids/gl-cone.js';

defineShape('gl-cone', GlCone);

export { GlCone };

declare global {
  interface HTMLElementTagNameMap {
    'gl-cone': GlCone;
  }
}
