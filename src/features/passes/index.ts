import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { offscreenPasses } from '../../core/render/hooks.js';
import { GlPass } from './gl-pass.js';
import { drawInHalfFloats } from './half-float-screen.js';
import { acquirePassTexture } from './pass-texture.js';
import { OffscreenScheduler } from './scheduler.js';

offscreenPasses.provide({
  createScheduler: (gpu, executor) => new OffscreenScheduler(gpu, executor),
  acquire: acquirePassTexture,
  drawInHalfFloats,
});

define('gl-pass', GlPass);

export { GlPass };

declare global {
  interface HTMLElementTagNameMap {
    'gl-pass': GlPass;
  }
}
