import type { GlElement } from '../../core/dom/element.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { Declarations } from './hooks.js';

/** Each takes `c` from linear light to linear light that a screen can show. */
const CURVES: Record<GlScene['toneMapping'], string> = {
  // Khronos PBR Neutral: takes off the 4% that any surface reflects, and compresses only above 0.76.
  neutral: /* glsl */ `
    float least = min(min(c.r, c.g), min(c.b, .08));
    c -= least * (1. - 6.25 * least);
    float peak = max(max(c.r, c.g), max(c.b, .76)), shown = 1. - .0576 / (peak - .52);
    c = mix(vec3(shown), c * shown / peak, 1. / (1. + .15 * (peak - shown)));`,
  // Stephen Hill's fit of the ACES film look, with the gain that viewers usually give it.
  aces: /* glsl */ `
    c = mat3(.597, .076, .028, .355, .908, .134, .048, .016, .838) * c / .6;
    c = (c * (c + .0246) - .00009) / (c * (.9837 * c + .433) + .2381);
    c = mat3(1.605, -.102, -.003, -.531, 1.108, -.073, -.074, -.006, 1.076) * c;`,
  // AgX: an S-curve over 16.5 stops, between primaries that are moved inwards so that bright colours whiten.
  agx: /* glsl */ `
    c = mat3(.545, .14, .089, .374, .754, .179, .081, .106, .732) * c;
    c = clamp(log2(max(c, 1e-9)) / 16.5 + .756, 0., 1.);
    c = c * (.1191 + c * (.4298 + c * (-6.868 + c * (31.96 + c * (15.5 * c - 40.14))))) - .0023;
    c = mat3(1.127, -.141, -.141, -.111, 1.158, -.111, -.016, -.017, 1.252) * c;
    c = mat3(1.66, -.125, -.018, -.587, 1.133, -.101, -.073, -.008, 1.119) * pow(max(c, 0.), vec3(2.2));`,
  none: '',
};

export const sceneOf = ({ owner }: RenderPass): GlScene => (owner as GlElement).scene!;

/**
 * Defines `gle_display`, which turns linear light into the colour to write. A target of floats also gets the
 * light above 1. With the variant uniform `gle_untoned` set, the light is only exposed and encoded.
 */
export const toneMapping = (curve: GlScene['toneMapping']): Declarations => ({
  header: /* glsl */ `
uniform float gle_exposure, gle_headroom, gle_untoned;
vec3 gle_display(vec3 light) {
  vec3 c = light *= gle_exposure;
  ${CURVES[curve]}
  return gle_toSrgb(gle_untoned > 0. ? light : clamp(c, 0., 1.) + gle_headroom * max(light - 1., 0.));
}`,
  uniforms: {
    gle_exposure: ({ pass }) => sceneOf(pass).exposure,
    gle_headroom: ({ pass }) => +(pass.halfFloat || !!pass.source.type?.endsWith('float')),
  },
});
