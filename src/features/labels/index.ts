import { define } from '../../core/dom/define.js';
import { GlLabel } from './gl-label.js';

define('gl-label', GlLabel);

export { GlLabel };

declare global {
  interface HTMLElementTagNameMap {
    'gl-label': GlLabel;
  }
}
