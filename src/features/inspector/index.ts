import '../glsl/index.js';
import { define } from '../../core/dom/define.js';
import { GlInspector } from './gl-inspector.js';

define('gl-inspector', GlInspector);

export { GlInspector };

declare global {
  interface HTMLElementTagNameMap {
    'gl-inspector': GlInspector;
  }
}
