import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { textureLoader } from '../../core/dom/hooks.js';
import { GlTexture } from './gl-texture.js';
import { loadTexture } from './load-texture.js';

textureLoader.provide(loadTexture);

define('gl-texture', GlTexture);

export { GlTexture };

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture': GlTexture;
  }
}
