import { define } from '../elements/base/define.js';
import { GlBox } from '../elements/box.js';

define('gl-box', GlBox);

export { GlBox };

declare global {
  interface HTMLElementTagNameMap {
    'gl-box': GlBox;
  }
}
