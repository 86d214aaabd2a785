import { define } from '../../core/dom/define.js';
import { GlGroup } from './gl-group.js';
import { GlMesh } from './gl-mesh.js';
import { GlRotator } from './gl-rotator.js';
import { GlTriangle } from './gl-triangle.js';

define('gl-group', GlGroup);
define('gl-rotator', GlRotator);
define('gl-mesh', GlMesh);
define('gl-triangle', GlTriangle);

export { GlGroup, GlRotator, GlMesh, GlTriangle };

declare global {
  interface HTMLElementTagNameMap {
    'gl-group': GlGroup;
    'gl-rotator': GlRotator;
    'gl-mesh': GlMesh;
    'gl-triangle': GlTriangle;
  }
}
