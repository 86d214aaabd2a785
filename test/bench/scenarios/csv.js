/* global Papa */
import { scatterTags, TABLE_URL } from '../kit/charts.js';
import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';

const ROWS = 1_000_000;

function check(length) {
  if (length !== ROWS) throw new Error(`it read ${length} rows`);
}

export default {
  title: 'A CSV of 1,000,000 rows, from request to picture',
  loads: (rounds) => Math.ceil(rounds / 5),
  uses: ['papaparse'],
  picture: false,
  targets: [versus('mount', ['papaparse'], 1.3)],
  contenders: {
    async 'gl-elements'() {
      let reports = 0;
      document.addEventListener('gl-progress', () => reports++);
      const scene = await glScene(scatterTags(`src="${TABLE_URL}"`));
      check(scene.children[1].length);
      if (reports < 10) throw new Error(`it told of its progress ${reports} times`);
    },

    // It only parses, and draws nothing.
    async papaparse() {
      const options = { download: true, header: true, dynamicTyping: true, skipEmptyLines: true };
      const { data } = await new Promise((complete) =>
        Papa.default.parse(TABLE_URL, { ...options, complete }),
      );
      check(data.length);
    },
  },
};
