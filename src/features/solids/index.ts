import { define } from '../../core/dom/define.js';
import { GlBox } from './gl-box.js';
import { GlCircle } from './gl-circle.js';
import { GlCone } from './gl-cone.js';
import { GlCylinder } from './gl-cylinder.js';
import { GlPlane } from './gl-plane.js';
import { GlSphere } from './gl-sphere.js';
import { GlTorus } from './gl-torus.js';

define('gl-box', GlBox);
define('gl-circle', GlCircle);
define('gl-cone', GlCone);
define('gl-cylinder', GlCylinder);
define('gl-plane', GlPlane);
define('gl-sphere', GlSphere);
define('gl-torus', GlTorus);

export { GlBox, GlCircle, GlCone, GlCylinder, GlPlane, GlSphere, GlTorus };

declare global {
  interface HTMLElementTagNameMap {
    'gl-box': GlBox;
    'gl-circle': GlCircle;
    'gl-cone': GlCone;
    'gl-cylinder': GlCylinder;
    'gl-plane': GlPlane;
    'gl-sphere': GlSphere;
    'gl-torus': GlTorus;
  }
}
