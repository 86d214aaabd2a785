import { cameraScales } from '../camera/hooks.js';
import { attachScales } from './attach.js';

cameraScales.provide(attachScales);
