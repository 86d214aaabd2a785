import { defineShape } from '../elements/pointer/define-shape.js';
import { GlModel } from '../elements/model.js';

defineShape('gl-model', GlModel);

export { GlModel };

declare global {
  interface HTMLElementTagNameMap {
    'gl-model': GlModel;
  }
}
