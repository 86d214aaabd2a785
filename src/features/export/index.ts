import { exporter } from '../../core/dom/hooks.js';
import { INTERNALS } from './internals.js';

exporter.provide(async (scene) => (await import(/* rare */ './to-webgl.js')).toWebGL(scene, INTERNALS));
