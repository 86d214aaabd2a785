import { define } from '../elements/base/define.js';
import { GlPath } from '../elements/path.js';

define('gl-path', GlPath);

export { GlPath };

declare global {
  interface HTMLElementTagNameMap {
    'gl-path': GlPath;
  }
}
