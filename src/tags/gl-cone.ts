import { define } from '../elements/base/define.js';
import { GlCone } from '../elements/cone.js';

define('gl-cone', GlCone);

export { GlCone };

declare global {
  interface HTMLElementTagNameMap {
    'gl-cone': GlCone;
  }
}
