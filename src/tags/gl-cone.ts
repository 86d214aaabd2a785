import { defineShape } from '../elements/pointer/define-shape.js';
import { GlCone } from '../elements/cone.js';

defineShape('gl-cone', GlCone);

export { GlCone };

declare global {
  interface HTMLElementTagNameMap {
    'gl-cone': GlCone;
  }
}
