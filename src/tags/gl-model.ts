import { define } from '../elements/base/define.js';
import { GlModel } from '../elements/model.js';

define('gl-model', GlModel);

export { GlModel };

declare global {
  interface HTMLElementTagNameMap {
    'gl-model': GlModel;
  }
}
