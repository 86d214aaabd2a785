import { defineShape } from '../elements/pointer/define-shape.js';
import { GlTextureQuad } from '../elements/texture-quad.js';

defineShape('gl-texture-quad', GlTextureQuad);

export { GlTextureQuad };

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture-quad': GlTextureQuad;
  }
}
