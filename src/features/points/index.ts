import { define } from '../../core/dom/define.js';
import { GlPoints } from './gl-points.js';

define('gl-points', GlPoints);

export { GlPoints };

declare global {
  interface HTMLElementTagNameMap {
    'gl-points': GlPoints;
  }
}
