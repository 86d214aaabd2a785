import { define } from '../elements/base/define.js';
import { GlTextureQuad } from '../elements/texture-quad.js';

define('gl-texture-quad', GlTextureQuad);

export { GlTextureQuad };

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture-quad': GlTextureQuad;
  }
}
