import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { GlGroundShadow } from './gl-ground-shadow.js';

define('gl-ground-shadow', GlGroundShadow);

export { GlGroundShadow };

declare global {
  interface HTMLElementTagNameMap {
    'gl-ground-shadow': GlGroundShadow;
  }
}
