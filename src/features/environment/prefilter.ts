// Turns a panorama into a cube map whose mipmaps are its reflections at higher and higher roughness.
import type { Gpu } from '../../core/gl/gpu.js';
import type { Lease } from '../../core/gl/resources.js';
import type { Sampled } from '../../core/gl/texture.js';
import type { Texture } from '../../core/scene/texture-source.js';
import {
  DerivedSource,
  drawAside,
  drawFullscreen,
  holdProgram,
  holdTexture,
  SPARE_UNIT,
} from '../lighting/derived-texture.js';
import { lookupCode, type Panorama } from './panorama.js';

/** How many directions are sampled for each level. Wider lobes have fewer texels, and get more. */
const SAMPLES = [1, 24, 64, 160, 256, 256];
export const LAST_LEVEL = SAMPLES.length - 1;
/** A roughness to this power is its share of the way to the last level. Polished surfaces get more of the levels. */
export const LEVEL_POWER = 0.8;
const SIDE = 256;
/** Diffuse light has a cube map of its own, since the last level is too coarse for the edge of the sun's light. */
const DIFFUSE_SIDE = 32;

/** The direction of a place on the face `values.x`. */
const DIRECTION = /* glsl */ `
vec3 direction(vec2 at) {
  at = at * 2. - 1.;
  float side = 1. - 2. * mod(values.x, 2.);
  return normalize(values.x < 2. ? vec3(side, -at.y, -side * at.x) : values.x < 4. ? vec3(at.x, side, side * at.y) : vec3(side * at.x, -at.y, side));
}
// The solid angle of a texel, as a share of that of one in the middle of a face.
float area(vec3 d) { return pow(max(abs(d.x), max(abs(d.y), abs(d.z))), 3.); }`;

// A grid of values.y squared samples in each texel, so that a small sun is neither missed nor counted twice.
// A texel is weighted by its area, so that mipmaps keep the sun's energy too.
const projection = (panorama: Panorama): string => /* glsl */ `${lookupCode(panorama, 'source') + DIRECTION}
void main() {
  vec3 sum = vec3(0);
  for (float y = .5; y < values.y; y++)
    for (float x = .5; x < values.y; x++) sum += gle_look(direction(uv + (vec2(x, y) / values.y - .5) / ${SIDE}.));
  color = vec4(sum / (values.y * values.y), 1) * area(direction(uv));
}`;

// Samples GGX's lobe for an eye along the normal. Each sample reads the mipmap whose texels are a little wider
// than the gaps between samples there. The values are the face, the number of samples and alpha squared.
const BLUR = /* glsl */ `${DIRECTION}
uniform highp samplerCube source;
void main() {
  vec3 n = direction(uv), across = normalize(cross(n, vec3(0, 1, 0))), up = cross(n, across);
  color = vec4(0);
  for (float i = .5; i < values.y; i++) {
    // Only half vectors within 45 degrees reflect light from above the surface.
    float share = i / values.y / (1. + values.z), peak = values.z / (1. + (values.z - 1.) * share);
    float nl = 2. * (1. - share) * peak / values.z - 1., turn = i * 2.399963;
    float gap = peak * sqrt(12.566 / (values.z * values.y * (1. + values.z)));
    vec3 l = n * nl + (across * cos(turn) + up * sin(turn)) * sqrt(max(1. - nl * nl, 0.));
    color += nl * textureLod(source, l, log2(1.2 * gap * ${SIDE}.)) / area(l);
  }
  color /= color.a;
}`;

const MIPMAPPED = { minFilter: 'linear-mipmap-linear' } as const;

function createCube(gpu: Gpu, lease: Lease, side: number, levels: number): WebGLTexture {
  const { gl } = gpu;
  const handle = holdTexture(gpu, lease);
  gpu.bindTexture(SPARE_UNIT, gl.TEXTURE_CUBE_MAP, handle, true);
  gl.texStorage2D(gl.TEXTURE_CUBE_MAP, levels, gl.RGBA16F, side, side);
  return handle;
}

function prefilter(gpu: Gpu, panorama: Panorama, specular: WebGLTexture, diffuse: WebGLTexture): void {
  const { gl } = gpu;
  drawAside(gpu, (resize, lease) => {
    const fill = (
      cube: WebGLTexture,
      level: number,
      shader: string,
      from: Texture,
      ...values: number[]
    ): void => {
      const side = cube === diffuse ? DIFFUSE_SIDE : SIDE >> level;
      for (let face = 0; face < 6; face++) {
        resize(side, side);
        gl.framebufferTexture2D(
          gl.FRAMEBUFFER,
          gl.COLOR_ATTACHMENT0,
          gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
          cube,
          level,
        );
        drawFullscreen(gpu, lease, shader, from, [face, ...values]);
      }
    };
    const sharp = createCube(gpu, lease, SIDE, Math.log2(SIDE) + 1);
    const bind = (unit: number): void => gpu.bindTexture(unit, gl.TEXTURE_CUBE_MAP, sharp, true);
    const grid = Math.ceil(panorama.source.width / SIDE / 3);
    fill(sharp, 0, projection(panorama), panorama, grid);
    bind(SPARE_UNIT);
    gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
    const from = { source: new DerivedSource('cube', () => ({ bind })), sampling: MIPMAPPED };
    SAMPLES.forEach((samples, level) => {
      const roughness = (level / LAST_LEVEL) ** (1 / LEVEL_POWER);
      // The lobe of a perfect mirror cannot be sampled.
      fill(specular, level, BLUR, from, samples, Math.max(roughness ** 4, 1e-9));
    });
    // At a roughness of 1, the lobe is the cosine.
    fill(diffuse, 0, BLUR, from, SAMPLES.at(-1)!, 1);
  });
}

/** The work is done when a shape first reads them in a context, and again if the picture changes. */
export function prefiltered(panorama: Panorama): Record<'specular' | 'diffuse', Texture> {
  const source = new DerivedSource('cube', (gpu, lease): Sampled => {
    if (!gpu.canRenderTo('half-float') && !gpu.lost) throw new Error('this GPU cannot filter an environment');
    // Both are linked before anything is drawn, since asking about a link waits for the GPU's queue to empty.
    const programs = [projection(panorama), BLUR].map((shader) => holdProgram(gpu, lease, shader));
    drawAside(gpu, () => programs.forEach((program) => program.finished(true)));
    const specular = createCube(gpu, lease, SIDE, LAST_LEVEL + 1);
    const diffuse = createCube(gpu, lease, DIFFUSE_SIDE, 1);
    let version: number | undefined;
    return {
      bind(unit, mipmaps) {
        if (version !== (version = panorama.source.version)) prefilter(gpu, panorama, specular, diffuse);
        gpu.bindTexture(unit, gpu.gl.TEXTURE_CUBE_MAP, mipmaps ? specular : diffuse);
      },
    };
  });
  return { specular: { source, sampling: MIPMAPPED }, diffuse: { source, sampling: {} } };
}
