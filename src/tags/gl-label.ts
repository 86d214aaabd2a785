import { define } from '../elements/base/define.js';
import { GlLabel } from '../elements/label.js';

define('gl-label', GlLabel);

export { GlLabel };

declare global {
  interface HTMLElementTagNameMap {
    'gl-label': GlLabel;
  }
}
