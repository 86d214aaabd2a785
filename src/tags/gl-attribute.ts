import { define } from '../elements/base/define.js';
import { GlAttribute } from '../elements/attribute.js';

define('gl-attribute', GlAttribute);

export { GlAttribute };

declare global {
  interface HTMLElementTagNameMap {
    'gl-attribute': GlAttribute;
  }
}
