import type { GlScene } from '../../core/dom/gl-scene.js';
import { slowFrames } from '../../core/dom/hooks.js';
import { AdaptiveQuality } from './adaptive-quality.js';

const watched = new WeakMap<GlScene, AdaptiveQuality>();

slowFrames.provide((scene) => {
  if (!watched.has(scene)) watched.set(scene, new AdaptiveQuality(scene));
  watched.get(scene)!.start();
});
