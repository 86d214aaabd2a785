import { define } from '../elements/base/define.js';
import { GlPlane } from '../elements/plane.js';

define('gl-plane', GlPlane);

export { GlPlane };

declare global {
  interface HTMLElementTagNameMap {
    'gl-plane': GlPlane;
  }
}
