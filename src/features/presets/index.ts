// Each preset is a shader file of its own, which the build turns into a module.
import { keyword } from '../../core/values/scalars.js';

/** A background fills a `<gl-shader>`, and an effect redraws a picture. */
export type PresetKind = 'background' | 'effect';

const PRESETS: Record<PresetKind, Record<string, () => Promise<{ default: string }>>> = {
  background: {
    aurora: () => import(/* lazy */ './backgrounds/aurora.glsl'),
    caustics: () => import(/* lazy */ './backgrounds/caustics.glsl'),
    cells: () => import(/* lazy */ './backgrounds/cells.glsl'),
    contours: () => import(/* lazy */ './backgrounds/contours.glsl'),
    dots: () => import(/* lazy */ './backgrounds/dots.glsl'),
    'mesh-gradient': () => import(/* lazy */ './backgrounds/mesh-gradient.glsl'),
    metaballs: () => import(/* lazy */ './backgrounds/metaballs.glsl'),
    rays: () => import(/* lazy */ './backgrounds/rays.glsl'),
    silk: () => import(/* lazy */ './backgrounds/silk.glsl'),
    smoke: () => import(/* lazy */ './backgrounds/smoke.glsl'),
    stars: () => import(/* lazy */ './backgrounds/stars.glsl'),
    waves: () => import(/* lazy */ './backgrounds/waves.glsl'),
  },
  effect: {
    bloom: () => import(/* lazy */ './effects/bloom.glsl'),
    blur: () => import(/* lazy */ './effects/blur.glsl'),
    displacement: () => import(/* lazy */ './effects/displacement.glsl'),
    dither: () => import(/* lazy */ './effects/dither.glsl'),
    glass: () => import(/* lazy */ './effects/glass.glsl'),
    glitch: () => import(/* lazy */ './effects/glitch.glsl'),
    grain: () => import(/* lazy */ './effects/grain.glsl'),
    halftone: () => import(/* lazy */ './effects/halftone.glsl'),
    pixelate: () => import(/* lazy */ './effects/pixelate.glsl'),
    'rgb-shift': () => import(/* lazy */ './effects/rgb-shift.glsl'),
    ripple: () => import(/* lazy */ './effects/ripple.glsl'),
    vignette: () => import(/* lazy */ './effects/vignette.glsl'),
  },
};

/** Fetches a preset's shader. Throws, with the names that there are, for one that does not exist. */
export async function loadPreset(kind: PresetKind, name: string): Promise<string> {
  const presets = PRESETS[kind];
  return (await presets[keyword(...Object.keys(presets))(name)]()).default;
}
