import { randomness } from '../kit/data.js';
import { versus } from '../kit/targets.js';

/** There is no picture to compare, so the parsed numbers are checked instead. */
function check(parsed, numbers) {
  const isRight = parsed.length === numbers.length && Math.abs(parsed.at(-1) - numbers.at(-1)) < 1e-6;
  if (!isRight) throw new Error('the parsed numbers are wrong');
}

export default {
  title: '# numbers parsed from an attribute',
  size: 1_000_000,
  picture: false,
  data(count) {
    // Two lists take turns, so that no result can be reused.
    const random = randomness();
    return [0, 1].map(() => Array.from({ length: count }, () => random(-1, 1)));
  },
  targets: [versus('main', ['json'], 2)],
  contenders: {
    'gl-elements'(lists) {
      const texts = lists.map((numbers) => numbers.join(' '));
      const mesh = document.createElement('gl-mesh');
      return (_, frame) => {
        mesh.setAttribute('vertices', texts[frame % 2]);
        check(mesh.vertices, lists[frame % 2]);
      };
    },

    json(lists) {
      const texts = lists.map((numbers) => JSON.stringify(numbers));
      return (_, frame) => check(JSON.parse(texts[frame % 2]), lists[frame % 2]);
    },
  },
};
