import { define } from '../../core/dom/define.js';
import { visibility } from '../../core/render/hooks.js';
import { DepthOrder } from './depth-order.js';
import { Frustum } from './frustum.js';
import { GlCamera } from './gl-camera.js';

visibility.provide({ createOrder: (items) => new DepthOrder(items), createCuller: () => new Frustum() });

define('gl-camera', GlCamera);

export { GlCamera };

declare global {
  interface HTMLElementTagNameMap {
    'gl-camera': GlCamera;
  }
}
