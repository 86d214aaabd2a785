import { defineShape } from '../elements/pointer/define-shape.js';
import { GlSphere } from '../elements/sphere.js';

defineShape('gl-sphere', GlSphere);

export { GlSphere };

declare global {
  interface HTMLElementTagNameMap {
    'gl-sphere': GlSphere;
  }
}
