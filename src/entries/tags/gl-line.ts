import { defineShape } from '../../features/pointer/define-shape.js';
import { GlLine } from '../../features/lines/gl-line.js';

defineShape('gl-line', GlLine);

export { GlLine };

declare global {
  interface HTMLElementTagNameMap {
    'gl-line': GlLine;
  }
}
