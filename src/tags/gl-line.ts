import { define } from '../elements/base/define.js';
import { GlLine } from '../elements/line.js';

define('gl-line', GlLine);

export { GlLine };

declare global {
  interface HTMLElementTagNameMap {
    'gl-line': GlLine;
  }
}
