import { define } from '../../core/dom/define.js';
import { GlAnimate } from './gl-animate.js';

define('gl-animate', GlAnimate);

export { GlAnimate };

declare global {
  interface HTMLElementTagNameMap {
    'gl-animate': GlAnimate;
  }
}
