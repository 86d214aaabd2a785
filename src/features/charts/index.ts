import { define } from '../../core/dom/define.js';
import '../camera/index.js';
import '../theme/index.js';
import { GlAxis } from './gl-axis.js';
import { GlLegend } from './gl-legend.js';

define('gl-axis', GlAxis);
define('gl-legend', GlLegend);

export { GlAxis, GlLegend };

declare global {
  interface HTMLElementTagNameMap {
    'gl-axis': GlAxis;
    'gl-legend': GlLegend;
  }
}
