import { define } from '../elements/base/define.js';
import { GlMesh } from '../elements/mesh.js';

define('gl-mesh', GlMesh);

export { GlMesh };

declare global {
  interface HTMLElementTagNameMap {
    'gl-mesh': GlMesh;
  }
}
