import { define } from '../../core/dom/define.js';
import { GlPass } from '../../features/passes/gl-pass.js';

define('gl-pass', GlPass);

export { GlPass };

declare global {
  interface HTMLElementTagNameMap {
    'gl-pass': GlPass;
  }
}
