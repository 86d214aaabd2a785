import { cameraControls } from '../camera/hooks.js';
import { Controls } from './controls.js';

cameraControls.provide((element, task) => new Controls(element, task));
