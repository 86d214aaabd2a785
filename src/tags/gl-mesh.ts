import { defineShape } from '../elements/pointer/define-shape.js';
import { GlMesh } from '../elements/mesh.js';

defineShape('gl-mesh', GlMesh);

export { GlMesh };

declare global {
  interface HTMLElementTagNameMap {
    'gl-mesh': GlMesh;
  }
}
