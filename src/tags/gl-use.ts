import { defineShape } from '../elements/pointer/define-shape.js';
import { GlUse } from '../elements/use.js';

defineShape('gl-use', GlUse);

export { GlUse };

declare global {
  interface HTMLElementTagNameMap {
    'gl-use': GlUse;
  }
}
