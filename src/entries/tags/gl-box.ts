import { defineShape } from '../../features/pointer/define-shape.js';
import { GlBox } from '../../features/solids/gl-box.js';

defineShape('gl-box', GlBox);

export { GlBox };

declare global {
  interface HTMLElementTagNameMap {
    'gl-box': GlBox;
  }
}
