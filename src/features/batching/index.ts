import '../samplers/index.js';
import { batching } from '../../core/render/hooks.js';
import { createBatcher } from './batcher.js';

batching.provide(createBatcher);
