import '../glsl/index.js';
import { define } from '../../core/dom/define.js';
import { GlShader } from './gl-shader.js';

define('gl-shader', GlShader);

export { GlShader };

declare global {
  interface HTMLElementTagNameMap {
    'gl-shader': GlShader;
  }
}
