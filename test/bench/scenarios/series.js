import { glSeries, readings, START, uplotSeries } from '../kit/charts.js';
import { wave } from '../kit/data.js';
import { versus } from '../kit/targets.js';

/** Nine tenths of the series are in view. */
function range({ time: { length } }, time) {
  const from = START + 100 * length * wave(time);
  return [from, from + 900 * length];
}

export default {
  title: 'A series of # points, panned',
  size: 1_000_000,
  data: readings,
  uses: ['uplot'],
  // uPlot draws on a 2D canvas, and moves each stroke to a whole pixel.
  hasNoEdges: true,
  picture: { levels: 160, share: 0.01 },
  targets: [versus('frame', ['uplot'], 1), versus('main', ['uplot'], 0.5)],
  contenders: {
    async 'gl-elements'(rows) {
      const [camera] = (await glSeries(rows, `bounds="${START} -2 ${START + 1} 2"`)).children;
      return (time) => {
        const [from, to] = range(rows, time);
        camera.bounds = [from, -2, to, 2];
      };
    },

    uplot(rows) {
      const plot = uplotSeries(rows, { y: { auto: false, range: [-2, 2] } });
      return (time) => {
        const [min, max] = range(rows, time);
        plot.setScale('x', { min, max });
      };
    },
  },
};
