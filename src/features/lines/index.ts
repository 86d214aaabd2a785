import '../glsl/index.js';
import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { GlCurve } from './gl-curve.js';
import { GlLine } from './gl-line.js';
import { GlPath } from './gl-path.js';

define('gl-curve', GlCurve);
define('gl-line', GlLine);
define('gl-path', GlPath);

export { GlCurve, GlLine, GlPath };

declare global {
  interface HTMLElementTagNameMap {
    'gl-curve': GlCurve;
    'gl-line': GlLine;
    'gl-path': GlPath;
  }
}
