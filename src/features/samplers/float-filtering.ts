// Most phones cannot filter 32-bit float textures. Storing half floats instead would break simulations, so the
// shader does the filtering.
import type { Gpu } from '../../core/gl/gpu.js';
import { declaredSamplers, outlineOf, STAGES, texturesBySampler } from '../../core/render/authored.js';
import { authoredShaders } from '../../core/render/hooks.js';
import type { ResolvedMaterial } from '../../core/render/material.js';
import type { ProgramSource } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { Texture } from '../../core/scene/texture-source.js';

// Four nearest lookups, so that the sampler still wraps. The weights have 8 bits, as a GPU's do, which makes a
// lookup at a texel's centre exact.
const BILINEAR = /* glsl */ `
highp vec4 gle_bilinear(highp sampler2D gle_source, highp vec2 uv, highp float level) {
  highp vec2 size = vec2(textureSize(gle_source, 0)), at = round((uv * size - .5) * 256.) / 256., weight = fract(at);
  highp vec4 corners = (floor(at).xyxy + vec4(.5, .5, 1.5, 1.5)) / size.xyxy;
  return mix(
    mix(textureLod(gle_source, corners.xy, 0.), textureLod(gle_source, corners.zy, 0.), weight.x),
    mix(textureLod(gle_source, corners.xw, 0.), textureLod(gle_source, corners.zw, 0.), weight.x),
    weight.y);
}
highp vec4 gle_bilinear(highp sampler2D gle_source, highp vec2 uv) { return gle_bilinear(gle_source, uv, 0.); }`;

const LOOKUP = /\btexture(?:2D|Lod)?(?=\s*\(\s*(\w+))/g;
const OTHER_SAMPLER = /\buniform\s+(\w+p\s+)?(?!sampler2D\b)[iu]?sampler/;

/** Whether a texture holds 32-bit floats that are to be filtered without mipmaps. */
const isFilteredFloat = ({ source, sampling }: Texture): boolean =>
  (source?.type ?? sampling.type) === 'float' &&
  sampling.output !== 'depth' &&
  sampling.magFilter !== 'nearest' &&
  !sampling.minFilter?.includes('mipmap');

/** Filters the lookups of some samplers. `declared` are all of the author's. */
function bilinearChunk(filtered: readonly string[], declared: readonly string[]): ShaderChunk {
  return {
    modern: true,
    key: filtered.join(),
    vertexHeader: BILINEAR,
    fragmentHeader: BILINEAR,
    rewrite(code) {
      // A parameter of a function or macro may stand for any sampler.
      const coversParameters = !OTHER_SAMPLER.test(code);
      return code.replace(LOOKUP, (lookup, name: string) => {
        const isParameter = !declared.includes(name) && !name.startsWith('gle_');
        return filtered.includes(name) || (isParameter && coversParameters) ? 'gle_bilinear' : lookup;
      });
    },
  };
}

/** What a GPU that cannot filter floats needs in order to sample those of a draw. */
export function floatFilteringChunks(
  gpu: Gpu,
  node: SceneNode,
  material: ResolvedMaterial,
  program: ProgramSource,
): ShaderChunk[] {
  const declared = declaredSamplers(program);
  if ((!declared.length && !material.maps.length) || gpu.supports('OES_texture_float_linear')) return [];
  const compiled = (name: string): string => authoredShaders.value?.upgradedName(name) ?? name;
  const others = STAGES.flatMap((stage) => outlineOf(program[stage], stage)?.uniforms ?? []).flatMap(
    ({ name, type }) => (type === 'sampler2D' ? [] : name),
  );
  const filtered = [...texturesBySampler(node, material, declared, [])].filter(
    ([name, texture]) => isFilteredFloat(texture) && !others.includes(name),
  );
  return filtered.length
    ? [
        bilinearChunk(
          filtered.map(([name]) => compiled(name)),
          declared.map(compiled),
        ),
      ]
    : [];
}
