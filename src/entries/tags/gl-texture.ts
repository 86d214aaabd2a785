import { define } from '../../core/dom/define.js';
import { GlTexture } from '../../features/textures/gl-texture.js';

define('gl-texture', GlTexture);

export { GlTexture };

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture': GlTexture;
  }
}
