import { define } from '../elements/base/define.js';
import { GlSphere } from '../elements/sphere.js';

define('gl-sphere', GlSphere);

export { GlSphere };

declare global {
  interface HTMLElementTagNameMap {
    'gl-sphere': GlSphere;
  }
}
