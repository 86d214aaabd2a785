import { define } from '../elements/base/define.js';
import { GlCylinder } from '../elements/cylinder.js';

define('gl-cylinder', GlCylinder);

export { GlCylinder };

declare global {
  interface HTMLElementTagNameMap {
    'gl-cylinder': GlCylinder;
  }
}
