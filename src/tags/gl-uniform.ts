import { define } from '../elements/base/define.js';
import { GlUniform } from '../elements/uniform.js';

define('gl-uniform', GlUniform);

export { GlUniform };

declare global {
  interface HTMLElementTagNameMap {
    'gl-uniform': GlUniform;
  }
}
