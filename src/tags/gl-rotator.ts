import { define } from '../elements/base/define.js';
import { GlRotator } from '../elements/rotator.js';

define('gl-rotator', GlRotator);

export { GlRotator };

declare global {
  interface HTMLElementTagNameMap {
    'gl-rotator': GlRotator;
  }
}
