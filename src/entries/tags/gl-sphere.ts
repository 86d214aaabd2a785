import { defineShape } from '../../features/pointer/define-shape.js';
import { GlSphere } from '../../features/solids/gl-sphere.js';

defineShape('gl-sphere', GlSphere);

export { GlSphere };

declare global {
  interface HTMLElementTagNameMap {
    'gl-sphere': GlSphere;
  }
}
