import { samplers } from '../../core/render/hooks.js';
import { floatFilteringChunks } from './float-filtering.js';
import { SamplerBinding } from './sampler-binding.js';

samplers.provide({
  createBinding: (...binding) => new SamplerBinding(...binding).bind,
  chunksFor: floatFilteringChunks,
});
