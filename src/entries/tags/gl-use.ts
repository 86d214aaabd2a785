import { defineShape } from '../../features/pointer/define-shape.js';
import { GlUse } from '../../features/use/gl-use.js';

defineShape('gl-use', GlUse);

export { GlUse };

declare global {
  interface HTMLElementTagNameMap {
    'gl-use': GlUse;
  }
}
