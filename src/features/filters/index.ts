import '../glsl/index.js';
import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { GlFilter } from './gl-filter.js';

define('gl-filter', GlFilter);

export { GlFilter };

declare global {
  interface HTMLElementTagNameMap {
    'gl-filter': GlFilter;
  }
}
