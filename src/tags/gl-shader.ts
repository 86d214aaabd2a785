import { define } from '../elements/base/define.js';
import { GlShader } from '../elements/shader.js';

define('gl-shader', GlShader);

export { GlShader };

declare global {
  interface HTMLElementTagNameMap {
    'gl-shader': GlShader;
  }
}
