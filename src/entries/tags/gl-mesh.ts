import { defineShape } from '../../features/pointer/define-shape.js';
import { GlMesh } from '../../features/shapes/gl-mesh.js';

defineShape('gl-mesh', GlMesh);

export { GlMesh };

declare global {
  interface HTMLElementTagNameMap {
    'gl-mesh': GlMesh;
  }
}
