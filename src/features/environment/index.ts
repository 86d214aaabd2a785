import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { GlEnvironment } from './gl-environment.js';

define('gl-environment', GlEnvironment);

export { GlEnvironment };

declare global {
  interface HTMLElementTagNameMap {
    'gl-environment': GlEnvironment;
  }
}
