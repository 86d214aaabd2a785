import { define } from '../../core/dom/define.js';
import '../samplers/index.js';
import { GlHeatmap } from './gl-heatmap.js';
import { GlSurface } from './gl-surface.js';

define('gl-heatmap', GlHeatmap);
define('gl-surface', GlSurface);

export { GlHeatmap, GlSurface };

declare global {
  interface HTMLElementTagNameMap {
    'gl-heatmap': GlHeatmap;
    'gl-surface': GlSurface;
  }
}
