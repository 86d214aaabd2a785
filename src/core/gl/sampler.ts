import type { Filter, Wrap } from '../scene/texture-source.js';
import { constant, type Gpu } from './gpu.js';
import type { Lease } from './resources.js';

const WRAP_NAMES: Record<Wrap, string> = {
  repeat: 'repeat',
  clamp: 'clamp-to-edge',
  mirror: 'mirrored-repeat',
};

export function holdSampler(
  gpu: Gpu,
  lease: Lease,
  min: Filter,
  mag: Filter,
  s: Wrap,
  t: Wrap,
): WebGLSampler {
  const { gl } = gpu;
  // In the order of TEXTURE_MAG_FILTER, TEXTURE_MIN_FILTER, TEXTURE_WRAP_S and TEXTURE_WRAP_T.
  const settings = [mag, min, WRAP_NAMES[s], WRAP_NAMES[t]];
  return lease.hold(`sampler ${settings.join()}`, () => {
    const handle = gl.createSampler();
    settings.forEach((name, i) =>
      gl.samplerParameteri(handle, gl.TEXTURE_MAG_FILTER + i, constant(gl, name)),
    );
    return { kind: 'samplers' as const, handle, dispose: () => gl.deleteSampler(handle) };
  }).handle;
}
