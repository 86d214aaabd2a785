import { defineShape } from '../../features/pointer/define-shape.js';
import { GlModel } from '../../features/models/gl-model.js';

defineShape('gl-model', GlModel);

export { GlModel };

declare global {
  interface HTMLElementTagNameMap {
    'gl-model': GlModel;
  }
}
