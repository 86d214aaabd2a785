import { define } from '../elements/base/define.js';
import { GlTriangle } from '../elements/triangle.js';

define('gl-triangle', GlTriangle);

export { GlTriangle };

declare global {
  interface HTMLElementTagNameMap {
    'gl-triangle': GlTriangle;
  }
}
