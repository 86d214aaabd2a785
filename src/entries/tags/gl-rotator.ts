import { define } from '../../core/dom/define.js';
import { GlRotator } from '../../features/shapes/gl-rotator.js';

define('gl-rotator', GlRotator);

export { GlRotator };

declare global {
  interface HTMLElementTagNameMap {
    'gl-rotator': GlRotator;
  }
}
