import type { Filter, Wrap } from '../scene/texture-source.js';
import { constant, type Gpu } from './gpu.js';
import type { Lease } from './resources.js';

/** WebGL's keywords, by the name of each parameter less `TEXTURE_`: `{ 'wrap-r': 'repeat' }`. */
export type SamplerParameters = Readonly<Record<string, string>>;

const WRAP_NAMES: Record<string, string | undefined> = {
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
  more?: SamplerParameters,
): WebGLSampler {
  const { gl } = gpu;
  const parameters = Object.entries({
    'mag-filter': mag,
    'min-filter': min,
    'wrap-s': s,
    'wrap-t': t,
    ...more,
  });
  return lease.hold(`sampler ${parameters.join()}`, () => {
    const handle = gl.createSampler();
    for (const [name, value] of parameters)
      gl.samplerParameteri(handle, constant(gl, `texture-${name}`), constant(gl, WRAP_NAMES[value] ?? value));
    return { kind: 'samplers' as const, handle, dispose: () => gl.deleteSampler(handle) };
  }).handle;
}
