import { RenderTarget } from '../../core/gl/render-target.js';
import type { TextureAcquirer } from '../../core/gl/texture.js';
import { holdTarget } from '../../core/render/target-source.js';
import type { PassType } from '../../core/scene/render-pass.js';
import { idOf } from '../../core/scene/types.js';

/** A pass's texture, or a copy that is made whenever it is bound, to flip it or to give it another type. */
export const acquirePassTexture: TextureAcquirer = (gpu, lease, source, { flipY, type }) => {
  const target = holdTarget(gpu, lease, source);
  if (!flipY && (!source.type || type === source.type)) return target;
  const copy = lease.hold(`copy ${idOf(target)} ${flipY} ${type}`, () => new RenderTarget(gpu));
  return {
    bind(unit, mipmaps) {
      const { front } = target;
      if (front) {
        const { width, height } = front.descriptor;
        gpu.preservingTarget(() => {
          copy.configure({ width, height, type: source.type ? (type as PassType) : front.descriptor.type });
          copy.draw(() => copy.front!.copyFrom(front, flipY ? 'flip' : 'keep'));
        });
      }
      copy.bind(unit, mipmaps);
    },
  };
};
