import { defineShape } from '../elements/pointer/define-shape.js';
import { GlPoints } from '../elements/points.js';

defineShape('gl-points', GlPoints);

export { GlPoints };

declare global {
  interface HTMLElementTagNameMap {
    'gl-points': GlPoints;
  }
}
