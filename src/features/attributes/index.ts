import { define } from '../../core/dom/define.js';
import { GlAttribute } from './gl-attribute.js';

define('gl-attribute', GlAttribute);

export { GlAttribute };

declare global {
  interface HTMLElementTagNameMap {
    'gl-attribute': GlAttribute;
  }
}
