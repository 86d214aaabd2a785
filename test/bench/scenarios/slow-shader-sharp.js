import { glElements, SLOW_SHADER, webgl } from '../kit/slow-shader.js';
import { versus } from '../kit/targets.js';

export default {
  ...SLOW_SHADER,
  title: 'An 800×600 shader of # steps, with pixel-ratio="1"',
  realTime: { settle: 2000, span: 3000, rounds: 3 },
  targets: [versus('frame', ['webgl'], 1.05)],
  contenders: { 'gl-elements': (steps) => glElements(steps, 'pixel-ratio="1"'), webgl },
};
