import { DATASETS_URL, papaParse } from '../kit/charts.js';
import { versus } from '../kit/targets.js';

/** Between them they have dates, codes, names, quotes and empty cells. The numbers are their rows. */
const FILES = { 'zipcodes.csv': 42_049, 'birdstrikes.csv': 10_000, 'sp500-2000.csv': 5105 };

async function readAll(read) {
  for (const [file, rows] of Object.entries(FILES)) {
    const { length } = await read(`${DATASETS_URL}/${file}`);
    if (length !== rows) throw new Error(`it read ${length} rows of ${file}`);
  }
}

function glData(src) {
  const data = document.body.appendChild(Object.assign(document.createElement('gl-data'), { src }));
  return new Promise((resolve) => {
    for (const type of ['gl-load', 'gl-error']) data.addEventListener(type, () => resolve(data));
  });
}

export default {
  title: 'Three CSVs from vega-datasets, from request to table',
  loads: (rounds) => Math.ceil(rounds / 3),
  uses: ['papaparse'],
  picture: false,
  targets: [versus('mount', ['papaparse'], 1.3)],
  contenders: {
    'gl-elements': () => readAll(glData),
    papaparse: () => readAll(papaParse),
  },
};
