import { defineShape } from '../elements/pointer/define-shape.js';
import { GlPath } from '../elements/path.js';

defineShape('gl-path', GlPath);

export { GlPath };

declare global {
  interface HTMLElementTagNameMap {
    'gl-path': GlPath;
  }
}
