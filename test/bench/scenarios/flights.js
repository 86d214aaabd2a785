import { DATASETS_URL } from '../kit/charts.js';
import scatter from './scatter.js';

/** Delay against distance, coloured by the hour. regl-scatterplot needs them scaled, so both get them so. */
async function flights() {
  const rows = await (await fetch(`${DATASETS_URL}/flights-200k.json`)).json();
  return {
    x: Float64Array.from(rows, ({ distance }) => distance / 1500 - 0.8),
    y: Float64Array.from(rows, ({ delay }) => delay / 200 - 0.5),
    heat: Float64Array.from(rows, ({ time }) => time / 24),
  };
}

export default {
  ...scatter,
  title: '200,000 flights from vega-datasets, panned',
  size: undefined,
  data: undefined,
  contenders: Object.fromEntries(
    Object.entries(scatter.contenders).map(([name, mount]) => [name, async () => mount(await flights())]),
  ),
};
