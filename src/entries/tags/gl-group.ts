import { define } from '../../core/dom/define.js';
import { GlGroup } from '../../features/shapes/gl-group.js';

define('gl-group', GlGroup);

export { GlGroup };

declare global {
  interface HTMLElementTagNameMap {
    'gl-group': GlGroup;
  }
}
