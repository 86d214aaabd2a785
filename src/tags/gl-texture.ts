import { define } from '../elements/base/define.js';
import { GlTexture } from '../elements/texture.js';

define('gl-texture', GlTexture);

export { GlTexture };

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture': GlTexture;
  }
}
