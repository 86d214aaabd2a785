import type { Gpu } from '../../core/gl/gpu.js';
import { RenderTarget } from '../../core/gl/render-target.js';
import type { SamplerParameters } from '../../core/gl/sampler.js';
import type { Sampled, TextureAcquirer } from '../../core/gl/texture.js';
import { holdTarget } from '../../core/render/target-source.js';
import type { PassType } from '../../core/scene/render-pass.js';
import type { Filter } from '../../core/scene/texture-source.js';
import { idOf } from '../../core/scene/types.js';

/** Depth can be filtered only as it is compared. */
function depthParameters(compares: boolean, wanted: Filter = 'linear'): SamplerParameters {
  const filter = compares ? wanted : 'nearest';
  return {
    'min-filter': filter,
    'mag-filter': filter,
    ...(compares && { 'compare-mode': 'compare-ref-to-texture' }),
  };
}

/** Brings a copy of a target's attachments up to date. */
function updateCopy(
  gpu: Gpu,
  copy: RenderTarget,
  { front }: RenderTarget,
  flipY?: boolean,
  type?: PassType,
): void {
  if (!front) return;
  gpu.preservingTarget(() => {
    const depth = front.depthTexture && 'texture';
    copy.configure({
      ...front.descriptor,
      antialias: false,
      resize: undefined,
      depth,
      type: type ?? front.descriptor.type,
    });
    copy.draw(() => copy.front!.copyFrom(front, flipY ? 'flip' : 'keep'));
  });
}

/** One output of a pass, or of a copy that is made whenever it is bound, to flip it or to give it another type. */
export const acquirePassTexture: TextureAcquirer = (gpu, lease, source, storage, sampling): Sampled => {
  const { flipY, type, sampler } = storage;
  const { output = 0, magFilter } = sampling;
  const target = holdTarget(gpu, lease, source);
  const retyped = source.type && type !== source.type ? (type as PassType) : undefined;
  const copy =
    flipY || retyped
      ? lease.hold(`copy ${idOf(target)} ${flipY} ${type}`, () => new RenderTarget(gpu))
      : undefined;
  return {
    parameters: output === 'depth' ? depthParameters(sampler.includes('Shadow'), magFilter) : undefined,
    bind(unit, mipmaps) {
      if (copy) updateCopy(gpu, copy, target, flipY, retyped);
      (copy ?? target).bind(unit, mipmaps, output);
    },
  };
};
