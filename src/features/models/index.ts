import '../materials/index.js';
import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { GlMaterial } from './gl-material.js';
import { GlModel } from './gl-model.js';

define('gl-model', GlModel);
define('gl-material', GlMaterial);

export { GlModel, GlMaterial };

declare global {
  interface HTMLElementTagNameMap {
    'gl-model': GlModel;
    'gl-material': GlMaterial;
  }
}
