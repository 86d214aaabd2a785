import { define } from '../elements/base/define.js';
import { GlUse } from '../elements/use.js';

define('gl-use', GlUse);

export { GlUse };

declare global {
  interface HTMLElementTagNameMap {
    'gl-use': GlUse;
  }
}
