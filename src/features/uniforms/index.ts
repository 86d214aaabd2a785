import { define } from '../../core/dom/define.js';
import { GlUniform } from './gl-uniform.js';

define('gl-uniform', GlUniform);

export { GlUniform };

declare global {
  interface HTMLElementTagNameMap {
    'gl-uniform': GlUniform;
  }
}
