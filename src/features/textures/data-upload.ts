import { GpuTexture, texelFormat } from '../../core/gl/texture.js';
import type { TypedArray } from '../../core/scene/types.js';
import { integerFormat, toIntegers, toTexels } from './data-formats.js';
import type { DataSource } from './data-texture.js';

/** WebGL flips only 2D data. */
function flipLayers(texels: TypedArray, height: number, depth: number): TypedArray {
  const flipped = texels.slice();
  const length = texels.length / height / depth;
  for (let row = 0; row < height * depth; row++) {
    const to = row + height - 1 - 2 * (row % height);
    flipped.set(texels.subarray(row * length, (row + 1) * length), to * length);
  }
  return flipped;
}

/** The GPU's copy of an author's numbers, in the form that one type of sampler reads. */
export class DataTexture extends GpuTexture {
  protected override upload(): void {
    const { gpu, target } = this;
    const { gl } = gpu;
    const { values, width, height, depth } = this.source as DataSource;
    const { flipY = false, premultiply, format = 'rgba', type = 'float', sampler } = this.storage;
    const maxSide =
      target === gl.TEXTURE_3D ? (gl.getParameter(gl.MAX_3D_TEXTURE_SIZE) as number) : gpu.maxTextureSize;
    const maxDepth =
      target === gl.TEXTURE_2D_ARRAY ? (gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) as number) : maxSide;
    if (gpu.lost) return;
    if (Math.max(width, height) > maxSide)
      throw new Error(`${width}×${height} texels of data exceed this GPU's limit of ${maxSide} a side`);
    if (depth! > maxDepth) throw new Error(`a depth of ${depth} exceeds this GPU's limit of ${maxDepth}`);

    const integer = sampler[0] !== 's';
    let texels = integer ? toIntegers(values, sampler) : toTexels(values, format, type);
    const [internal, layout, component] = integer
      ? integerFormat(gl, format, texels, sampler)
      : texelFormat(gl, format, type);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flipY && !depth);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
    if (!depth) return gl.texImage2D(target, 0, internal, width, height, 0, layout, component, texels);
    if (flipY) texels = flipLayers(texels, height, depth);
    gl.texImage3D(target, 0, internal, width, height, depth, 0, layout, component, texels);
  }
}
