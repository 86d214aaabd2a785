import type { GlScene } from '../../core/dom/gl-scene.js';
import { tooltips } from '../shapes/plot.js';
import { Tooltip } from './tooltip.js';

const shown = new WeakMap<GlScene, Tooltip>();

tooltips.provide((scene) => shown.has(scene) || shown.set(scene, new Tooltip(scene)));
