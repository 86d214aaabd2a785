import { defineShape } from '../elements/pointer/define-shape.js';
import { GlBox } from '../elements/box.js';

defineShape('gl-box', GlBox);

export { GlBox };

declare global {
  interface HTMLElementTagNameMap {
    'gl-box': GlBox;
  }
}
