import { defineShape } from '../../features/pointer/define-shape.js';
import { GlCylinder } from '../../features/solids/gl-cylinder.js';

defineShape('gl-cylinder', GlCylinder);

export { GlCylinder };

declare global {
  interface HTMLElementTagNameMap {
    'gl-cylinder': GlCylinder;
  }
}
