import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { GlBrush } from './gl-brush.js';

define('gl-brush', GlBrush);

export { GlBrush };

declare global {
  interface HTMLElementTagNameMap {
    'gl-brush': GlBrush;
  }
}
