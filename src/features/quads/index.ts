import '../textures/index.js';
import { define } from '../../core/dom/define.js';
import { GlTextureQuad } from './gl-texture-quad.js';

define('gl-texture-quad', GlTextureQuad);

export { GlTextureQuad };

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture-quad': GlTextureQuad;
  }
}
