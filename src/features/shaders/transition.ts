import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import { parseShader } from '../glsl/parse.js';
import { joinShaderTexts } from '../glsl/text.js';
import { has } from '../glsl/tokens.js';
import { sharesWithin } from '../projection/portal.js';
import { declareInputs, startsAt } from './entry-point.js';

/** The share of a picture's width and height that is seen. */
const seenOf =
  (sampler: string): UniformProvider =>
  (draw) =>
    sharesWithin(draw.textureOf(sampler)?.source, draw);

/** Shaders move between this dialect and Shadertoy's, and may keep both entry points. */
export function isTransition(text: ShaderCode): boolean {
  const { code } = parseShader(text);
  const needsPictures = has(code, 'getToColor') && !startsAt(text, 'getToColor');
  return startsAt(text, 'transition') && (needsPictures || !startsAt(text, 'mainImage'));
}

/** Gives a gl-transitions shader its inputs and a `main`. */
export function adaptTransition(draft: MaterialDraft, text: ShaderCode, cover: boolean): void {
  const modern = parseShader(text).written === 300;
  const getter = (side: string): string => /* glsl */ `
    uniform sampler2D gle_${side};
    uniform vec2 gle_seen${side};
    vec4 get${side}Color(vec2 uv) {
      return texture${modern ? '' : '2D'}(gle_${side}, ${cover ? `(uv - .5) * gle_seen${side} + .5` : 'uv'});
    }`;
  draft.fragment = joinShaderTexts(
    modern ? 'in vec2 gle_at;out vec4 gle_image;' : 'varying vec2 gle_at;',
    declareInputs(text, ['float progress', 'float ratio']) + getter('From') + getter('To'),
    text,
    `\nvoid main(){${modern ? 'gle_image' : 'gl_FragColor'}=transition(gle_at);}`,
  );
  const uniforms: Record<string, UniformProvider> = {
    ratio: ({ width, height }) => width / height,
    gle_seenFrom: seenOf('gle_From'),
    gle_seenTo: seenOf('gle_To'),
  };
  draft.chunks = [...draft.chunks, { outputs: { gle_at: 'vec4(uv, 0, 1)' }, uniforms }];
}
