import { galaxy, glScatter, reglScatter } from '../kit/charts.js';
import { versus } from '../kit/targets.js';

/** A wobbly loop of 100 corners, as a hand draws it, round about a quarter of the points. */
const loop = (frame) =>
  Array.from({ length: 100 }, (_, i) => {
    const angle = (i * Math.PI) / 50;
    const radius = 0.3 + 0.05 * Math.sin(5 * angle + frame);
    return [0.3 + radius * Math.cos(angle), 0.1 + radius * Math.sin(angle)];
  });

/** They show a selection in different ways, so it is checked instead of the picture. */
function check(selected, { length }) {
  if (!(selected.length > 0.15 * length && selected.length < 0.35 * length))
    throw new Error(`the lasso took ${selected.length} points`);
}

export default {
  title: 'A lasso over # points, from its outline to the picture',
  size: 1_000_000,
  data: galaxy,
  uses: ['regl-scatterplot'],
  picture: false,
  rounds: (rounds) => Math.ceil(rounds / 3),
  targets: [versus('main', ['regl-scatterplot'], 0.5), versus('frame', ['regl-scatterplot'], 0.5)],
  contenders: {
    async 'gl-elements'(rows) {
      const brush = (await glScatter(rows, '<gl-brush type="lasso"></gl-brush>')).lastElementChild;
      return (_, frame) => check(brush.select(loop(frame)), rows.x);
    },

    async 'regl-scatterplot'(rows) {
      const plot = await reglScatter(rows);
      return (_, frame) => {
        plot.lassoSelect(loop(frame), { isGl: true });
        check(plot.get('selectedPoints'), rows.x);
      };
    },
  },
};
