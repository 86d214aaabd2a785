import type { Gpu } from '../gl/gpu.js';
import { RenderTarget } from '../gl/render-target.js';
import type { Lease } from '../gl/resources.js';
import { TextureSource } from '../scene/texture-source.js';
import { idOf } from '../scene/types.js';

/** The render target that holds a source's texels in a context. */
export const holdTarget = (gpu: Gpu, lease: Lease, source: TextureSource): RenderTarget =>
  lease.hold(`target ${idOf(source)}`, () => new RenderTarget(gpu));

/** A source whose texels a feature draws, into the target that `holdTarget` gives. */
export function createTargetSource(): TextureSource {
  const source = new TextureSource();
  source.acquire = holdTarget;
  return source;
}
