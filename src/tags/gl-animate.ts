import { define } from '../elements/base/define.js';
import { GlAnimate } from '../elements/animate.js';

define('gl-animate', GlAnimate);

export { GlAnimate };

declare global {
  interface HTMLElementTagNameMap {
    'gl-animate': GlAnimate;
  }
}
