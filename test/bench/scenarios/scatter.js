import { galaxy, glScatter, reglScatter } from '../kit/charts.js';
import { wave } from '../kit/data.js';
import { atMost, versus } from '../kit/targets.js';

const pan = (time) => 0.2 * wave(time);

export default {
  title: '# round, coloured points, panned',
  size: 1_000_000,
  data: galaxy,
  uses: ['regl-scatterplot'],
  // Neither multisamples its points, and each smooths their edges in its own way.
  hasNoEdges: true,
  picture: { levels: 96, share: 0.03 },
  rounds: (rounds) => Math.ceil(rounds / 2),
  targets: [versus('frame', ['regl-scatterplot'], 1), atMost('uploaded', 0)],
  contenders: {
    async 'gl-elements'(rows) {
      const [camera] = (await glScatter(rows)).children;
      return (time) => (camera.bounds = [pan(time) - 1, -1, pan(time) + 1, 1]);
    },

    async 'regl-scatterplot'(rows) {
      const plot = await reglScatter(rows);
      return (time) => plot.view([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -pan(time), 0, 0, 1]);
    },
  },
};
