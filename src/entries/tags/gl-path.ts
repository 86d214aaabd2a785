import { defineShape } from '../../features/pointer/define-shape.js';
import { GlPath } from '../../features/lines/gl-path.js';

defineShape('gl-path', GlPath);

export { GlPath };

declare global {
  interface HTMLElementTagNameMap {
    'gl-path': GlPath;
  }
}
