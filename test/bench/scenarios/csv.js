import { papaParse, scatterTags, TABLE_URL } from '../kit/charts.js';
import { glScene } from '../kit/tags.js';
import { atMost, versus } from '../kit/targets.js';

const ROWS = 1_000_000;

function check(length) {
  if (length !== ROWS) throw new Error(`it read ${length} rows`);
}

export default {
  title: 'A CSV of 1,000,000 rows, from request to picture',
  loads: (rounds) => Math.ceil(rounds / 5),
  uses: ['papaparse'],
  picture: false,
  targets: [versus('mount', ['papaparse'], 1.3), atMost('longestTask', 100)],
  contenders: {
    async 'gl-elements'() {
      let reports = 0;
      document.addEventListener('gl-progress', () => reports++);
      const tasks = [];
      const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
      observer.observe({ type: 'longtask' });
      const scene = await glScene(scatterTags(`src="${TABLE_URL}"`));
      check(scene.children[1].length);
      if (reports < 10) throw new Error(`it told of its progress ${reports} times`);
      // The task that drew is reported once it has ended.
      await new Promise((resolve) => setTimeout(resolve));
      tasks.push(...observer.takeRecords());
      globalThis.figures = { longestTask: Math.max(0, ...tasks.map(({ duration }) => duration)) };
    },

    papaparse: async () => check((await papaParse(TABLE_URL)).length),
  },
};
