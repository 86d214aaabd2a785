import { define } from '../../core/dom/define.js';
import { defaultLighting } from '../../core/render/hooks.js';
import { GlLight } from './gl-light.js';
import { lightPass } from './pass-lighting.js';

defaultLighting.provide(lightPass);

define('gl-light', GlLight);

export { GlLight };

declare global {
  interface HTMLElementTagNameMap {
    'gl-light': GlLight;
  }
}
