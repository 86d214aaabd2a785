import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { defaultLighting } from '../../core/render/hooks.js';
import { useDefaultLighting } from './default-lighting.js';
import { GlLight } from './gl-light.js';

defaultLighting.provide(useDefaultLighting);

define('gl-light', GlLight);

export { GlLight };

declare global {
  interface HTMLElementTagNameMap {
    'gl-light': GlLight;
  }
}
