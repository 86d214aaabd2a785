import { cameraTransitions } from '../camera/hooks.js';
import { Transition } from './transition.js';

cameraTransitions.provide((element) => (element.easing ??= new Transition(element)));
