import { define } from '../elements/base/define.js';
import { GlPoints } from '../elements/points.js';

define('gl-points', GlPoints);

export { GlPoints };

declare global {
  interface HTMLElementTagNameMap {
    'gl-points': GlPoints;
  }
}
