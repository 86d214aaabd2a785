import { define } from '../../core/dom/define.js';
import { GlUse } from './gl-use.js';

define('gl-use', GlUse);

export { GlUse };

declare global {
  interface HTMLElementTagNameMap {
    'gl-use': GlUse;
  }
}
