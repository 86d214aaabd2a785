import { glSeries, readings, uplotSeries } from '../kit/charts.js';
import { versus } from '../kit/targets.js';

const ROWS_PER_FRAME = 100;
/** More than a run appends. */
const SPARE_ROWS = 2_000_000;

const mapColumns = ({ time, value }, change) => ({ time: change(time), value: change(value) });

/** Both follow the data, with this margin on each side. */
const padded = (_, min, max) => [min - (max - min) / 20, max + (max - min) / 20];

/** It starts with one in every `step` of the first rows, which gives much the same picture. */
async function append({ rows, count }, step) {
  const first = mapColumns(rows, (cells) => cells.subarray(0, count).filter((_, i) => i % step === 0));
  const data = (await glSeries(first, 'auto-frame bounds="0 0 1 1"')).children[1];
  return (_, frame) => {
    const from = count + frame * ROWS_PER_FRAME;
    data.append(mapColumns(rows, (cells) => cells.subarray(from, from + ROWS_PER_FRAME)));
  };
}

export default {
  title: `${ROWS_PER_FRAME} rows a frame, appended to a series of # points`,
  size: 1_000_000,
  data: (count) => ({ count, rows: readings(count + SPARE_ROWS) }),
  uses: ['uplot'],
  hasNoEdges: true,
  picture: { levels: 160, share: 0.02 },
  // The second holds if the cost does not grow with the length, with room for noise and for caches.
  targets: [versus('main', ['uplot'], 0.5), versus('main', ['gl-elements-tenth'], 1.5)],
  contenders: {
    'gl-elements': (data) => append(data, 1),
    'gl-elements-tenth': (data) => append(data, 10),

    // Its arrays have room for all the rows, so it copies nothing.
    uplot({ rows, count }) {
      const upTo = (end) => mapColumns(rows, (cells) => cells.subarray(0, end));
      const plot = uplotSeries(upTo(count), { x: { range: padded }, y: { range: padded } });
      return (_, frame) => plot.setData(Object.values(upTo(count + (frame + 1) * ROWS_PER_FRAME)));
    },
  },
};
