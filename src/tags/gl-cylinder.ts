import { defineShape } from '../elements/pointer/define-shape.js';
import { GlCylinder } from '../elements/cylinder.js';

defineShape('gl-cylinder', GlCylinder);

export { GlCylinder };

declare global {
  interface HTMLElementTagNameMap {
    'gl-cylinder': GlCylinder;
  }
}
