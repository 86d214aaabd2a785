import { define } from '../elements/base/define.js';
import { GlGroup } from '../elements/group.js';

define('gl-group', GlGroup);

export { GlGroup };

declare global {
  interface HTMLElementTagNameMap {
    'gl-group': GlGroup;
  }
}
