import { defineShape } from '../../features/pointer/define-shape.js';
import { GlPoints } from '../../features/points/gl-points.js';

defineShape('gl-points', GlPoints);

export { GlPoints };

declare global {
  interface HTMLElementTagNameMap {
    'gl-points': GlPoints;
  }
}
