import { define } from '../../core/dom/define.js';
import { GlShader } from '../../features/shaders/gl-shader.js';

define('gl-shader', GlShader);

export { GlShader };

declare global {
  interface HTMLElementTagNameMap {
    'gl-shader': GlShader;
  }
}
