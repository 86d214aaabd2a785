// On a busy machine any scene may be seen to be slow, and its size and number of frames would then be left to chance.
import { slowFrames } from '../../src/core/dom/hooks.ts';
import { afterTest } from './cleanup.js';

let adapt;

/** Runs before each test. */
export function suspendAdaptiveQuality() {
  adapt ??= slowFrames.value ?? (() => {});
  slowFrames.value = () => {};
}

/** Has scenes adapt as they do in any page, until the test ends. */
export function allowAdaptiveQuality() {
  slowFrames.value = adapt;
  afterTest(suspendAdaptiveQuality);
}
