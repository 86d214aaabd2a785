import '../samplers/index.js';
import { shadows } from '../lighting/hooks.js';
import { createShadowMaps } from './shadow-maps.js';

shadows.provide(createShadowMaps);
