import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import type { Sampling, Texture, TextureSource } from '../../core/scene/texture-source.js';
import { parseShader } from '../glsl/parse.js';
import { applyEdits, type Edits } from '../glsl/tokens.js';

// A picture that a <gl-shader> gets without a <gl-texture> is meant to look as it does in an <img>. These
// two stand for its sampling until the shader is known.

/** Clamps, unless the shader is from Shadertoy. */
export const PHOTO: Sampling = {};
/** The same, but it repeats if it has the size of a tile. */
export const PHOTO_OR_TILE: Sampling = {};

/**
 * A GPU picks a mipmap from the step between neighbouring pixels, and so draws a blurred seam wherever the
 * coordinates jump. This takes a step of more than twice that of the whole picture, fitted to the target, for
 * a jump. A picture that is no larger than the target is never read from its mipmaps.
 */
const LOOKUP: ShaderChunk = {
  modern: true,
  fragmentHeader: /* glsl */ `
uniform vec2 gle_target;
vec4 gle_photo(sampler2D map, vec2 at) {
  vec2 size = vec2(textureSize(map, 0)), steps = vec2(length(dFdx(at) * size), length(dFdy(at) * size));
  float shrink = max(size.x / gle_target.x, size.y / gle_target.y), limit = shrink > 1. ? 2. * shrink : 0.;
  // Half a level sharper than a GPU would choose, which is nearer to how browsers shrink an <img>.
  float level = log2(max(max(steps.x < limit ? steps.x : 0., steps.y < limit ? steps.y : 0.) * .7071, 1.));
  // The larger texels of a mipmap would reach round to the opposite edge of a picture that repeats.
  vec2 margin = min(.5 / floor(size / exp2(ceil(level))), .5);
  if (level > 0. && at == clamp(at, 0., 1.)) at = clamp(at, margin, 1. - margin);
  return textureLod(map, at, level);
}
vec4 gle_photo(sampler2D map, vec2 at, float bias) { return texture(map, at, bias); }`,
  uniforms: { gle_target: ({ width, height }) => [width, height] },
};

const isPhoto = ({ sampling }: Texture): boolean => sampling === PHOTO || sampling === PHOTO_OR_TILE;

const isTile = ({ width, height }: TextureSource): boolean => width === height && !(width & (width - 1));

/** Sends the plain lookups of some samplers through `gle_photo`. Returns undefined if there are none. */
function redirectLookups(text: ShaderCode, samplers: string[], parameters: boolean): ShaderCode | undefined {
  const { lines, variables, functions, macros } = parseShader(text);
  const tokens = lines.flat();
  const names = new Set(samplers);
  const globals = new Set(variables.map(({ name }) => name.text));
  tokens.forEach(({ text: name }, index) => {
    if (parameters && tokens[index - 1]?.text === 'sampler2D' && !globals.has(name)) names.add(name);
  });
  const edits: Edits = new Map();
  tokens.forEach((token, index) => {
    if (!/^texture(2D)?$/.test(token.text) || functions.has(token.text)) return;
    const [bracket, name, comma] = tokens.slice(index + 1, index + 4).map(({ text }) => text);
    if (bracket === '(' && comma === ',' && names.has(macros.get(name)?.[0]?.text ?? name))
      edits.set(token, 'gle_photo');
  });
  return edits.size ? { code: applyEdits(text.code, edits), lines: text.lines } : undefined;
}

/** Settles how photos are sampled, given the texture of each sampler. */
export function adaptPhotos(draft: MaterialDraft, assigned: Map<string, Texture>, repeats: boolean): void {
  const stills = [...assigned].filter(([, texture]) => isPhoto(texture) && texture.source?.still);
  // A function may be passed any sampler, and must not overrule one whose filters the author has set.
  const ownFilters = [...assigned.values()].some(({ sampling }) => sampling.minFilter ?? sampling.magFilter);
  const names = stills.map(([name]) => name);
  const redirected = names.length ? redirectLookups(draft.fragment!, names, !ownFilters) : undefined;
  if (redirected) {
    draft.fragment = redirected;
    draft.chunks = [...draft.chunks, LOOKUP];
  }
  draft.textures = draft.textures.map((texture) => {
    const { source: picture, sampling } = texture;
    // Passes and cube maps clamp already.
    if (!isPhoto(texture) || picture?.images.length !== 1) return texture;
    const wrap = repeats || (sampling === PHOTO_OR_TILE && isTile(picture)) ? 'repeat' : 'clamp';
    const minFilter = redirected && picture.still ? 'linear-mipmap-linear' : 'linear';
    return { ...texture, sampling: { wrapS: wrap, wrapT: wrap, minFilter } };
  });
}
