import { copyToCanvas } from '../../core/gl/canvas-copy.js';
import { RenderTarget } from '../../core/gl/render-target.js';
import type { Lease } from '../../core/gl/resources.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import { idOf } from '../../core/scene/types.js';

/** Has `paint` draw the screen's pass in half floats, and copies the result to the canvas. */
export function drawInHalfFloats(renderer: PassRenderer, lease: Lease, paint: () => void): void {
  const { gpu, pass, width, height, usesDepth } = renderer;
  const target = lease.hold(`screen ${idOf(renderer)}`, () => new RenderTarget(gpu));
  const depth = usesDepth ? 'renderbuffer' : undefined;
  target.configure({ width, height, type: 'half-float', depth, antialias: pass.antialias });
  target.draw(paint);
  copyToCanvas(gpu, lease, target);
}
