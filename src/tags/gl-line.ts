import { defineShape } from '../elements/pointer/define-shape.js';
import { GlLine } from '../elements/line.js';

defineShape('gl-line', GlLine);

export { GlLine };

declare global {
  interface HTMLElementTagNameMap {
    'gl-line': GlLine;
  }
}
