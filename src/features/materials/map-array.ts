// A material can have more maps than a shader has samplers. Those that are left over share a texture array.
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import type { Texture } from '../../core/scene/texture-source.js';
import {
  DerivedSource,
  drawAside,
  drawFullscreen,
  holdTexture,
  SPARE_UNIT,
} from '../lighting/derived-texture.js';
import { mapOf, textureKey } from './maps.js';
import type { MaterialMap } from './types.js';

/** The side that every GPU allows. */
const MAX_SIDE = 2048;

const COPY = /* glsl */ `
uniform sampler2D source;
void main() { color = texture(source, uv); }`;

function stack(maps: MaterialMap[]): Texture {
  const [width, height] = (['width', 'height'] as const).map((side) =>
    Math.min(MAX_SIDE, Math.max(...maps.map(({ source }) => source![side]))),
  );
  const source = new DerivedSource('2d-array', (gpu, lease) => {
    const { gl } = gpu;
    const handle = holdTexture(gpu, lease);
    const bind = (unit: number): void => gpu.bindTexture(unit, gl.TEXTURE_2D_ARRAY, handle, true);
    drawAside(gpu, (resize, passing) => {
      bind(SPARE_UNIT);
      gl.texStorage3D(
        gl.TEXTURE_2D_ARRAY,
        32 - Math.clz32(width | height),
        gl.RGBA8,
        width,
        height,
        maps.length,
      );
      maps.forEach((map, layer) => {
        resize(width, height);
        gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, handle, 0, layer);
        drawFullscreen(gpu, passing, COPY, map, []);
      });
    });
    bind(SPARE_UNIT);
    gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
    return { bind };
  });
  return { source, sampling: { minFilter: 'linear-mipmap-linear', wrapS: 'mirror', wrapT: 'mirror' } };
}

/** By the first map's source, so that an array is forgotten along with its model. */
const arrays = new WeakMap<object, Record<string, Texture>>();

export const provideArray =
  (names: string[]): UniformProvider =>
  ({ node }) => {
    const maps = names.map((name) => mapOf(node.shape!.surface, name)!);
    const first = maps[0].source!;
    if (!arrays.has(first)) arrays.set(first, {});
    return (arrays.get(first)![maps.map(textureKey).join()] ??= stack(maps));
  };

/** Reads a layer `at` some uv. The array's sampler mirrors, and the code wraps in the other ways. */
export function readLayer(layer: number, { sampling: { wrapS, wrapT } }: MaterialMap): string {
  const [s, t] = [wrapS, wrapT].map((wrap, axis) =>
    wrap === 'mirror'
      ? `at[${axis}]`
      : wrap === 'clamp'
        ? `clamp(at[${axis}], 0., 1.)`
        : `fract(at[${axis}])`,
  );
  return `textureGrad(gle_array, vec3(${s}, ${t}, ${layer}), dFdx(at), dFdy(at))`;
}
