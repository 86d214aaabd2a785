import { defineShape } from '../../features/pointer/define-shape.js';
import { GlTextureQuad } from '../../features/textures/gl-texture-quad.js';

defineShape('gl-texture-quad', GlTextureQuad);

export { GlTextureQuad };

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture-quad': GlTextureQuad;
  }
}
