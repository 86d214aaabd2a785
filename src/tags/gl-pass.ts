import { define } from '../elements/base/define.js';
import { GlPass } from '../elements/pass.js';

define('gl-pass', GlPass);

export { GlPass };

declare global {
  interface HTMLElementTagNameMap {
    'gl-pass': GlPass;
  }
}
