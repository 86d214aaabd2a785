import '../samplers/index.js';
import { materials } from '../lighting/hooks.js';
import { drawBackdrop } from './backdrop.js';
import { termsOf } from './compose.js';

materials.provide({ termsOf, drawBackdrop });
