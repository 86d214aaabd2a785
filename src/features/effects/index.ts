import '../glsl/index.js';
import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { EffectShader } from './effect-shader.js';
import { GlEffect } from './gl-effect.js';

define('gl-effect-shader', EffectShader as never);
define('gl-effect', GlEffect);

export { GlEffect };

declare global {
  interface HTMLElementTagNameMap {
    'gl-effect': GlEffect;
  }
}
