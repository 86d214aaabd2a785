import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { GlModel } from './gl-model.js';

define('gl-model', GlModel);

export { GlModel };

declare global {
  interface HTMLElementTagNameMap {
    'gl-model': GlModel;
  }
}
