/* global uPlot, Papa, ReglScatterplot */
// The data and the peers of the scenarios about charts.
import { randomness, SIDE } from './data.js';
import { glScene } from './tags.js';

export const TABLE_URL = '/.cache/built/table.csv';
export const DATASETS_URL = '/.cache/built/datasets';
export const START = Date.UTC(2026, 0, 1);
const POINT_SIZE = 3;
const COLORS = ['#4e79a7', '#f28e2c', '#e15759'];

/** A reading each second: a random walk from -1 to 1 or so, with noise and a rare spike. */
export function readings(count) {
  const random = randomness();
  const time = new Float64Array(count).map((_, i) => START + 1000 * i);
  let level = 0;
  const value = time.map((_, i) => {
    level += (2.5 * random(-1, 1) - level / 300) / Math.sqrt(count);
    return level + random(-0.03, 0.03) + (i % 150_001 === 70_000 ? 0.5 : 0);
  });
  return { time, value };
}

/** A spiral galaxy, with a number from 0 to 1 for each star. */
export function galaxy(count) {
  const random = randomness();
  const [x, y, heat] = [0, 1, 2].map(() => new Float64Array(count));
  for (let i = 0; i < count; i++) {
    const radius = random(0, 0.75);
    const angle = radius * 9 + (i % 3) * 2.094 + random(-0.6, 0.6) * random(0, 1);
    [x[i], y[i], heat[i]] = [radius * Math.cos(angle), radius * Math.sin(angle), radius / 0.75];
  }
  return { x, y, heat };
}

export async function glSeries(rows, camera) {
  const scene = await glScene(`<gl-camera ${camera}></gl-camera><gl-data id="table"></gl-data>
    <gl-line data="#table" x="time" y="value" color="white"></gl-line>`);
  scene.children[1].rows = rows;
  await scene.renderComplete;
  return scene;
}

/** Like ours, it has no axes, legend or cursor. */
export function uplotSeries({ time, value }, scales) {
  const hidden = { show: false };
  const options = { width: SIDE, height: SIDE, padding: [0, 0, 0, 0], ms: 1, scales };
  const parts = { axes: [hidden, hidden], legend: hidden, cursor: hidden };
  // The one rule of its style sheet that places the canvas.
  document.head.insertAdjacentHTML('beforeend', '<style>.u-over, .u-under { position: absolute }</style>');
  return new uPlot.default(
    { ...options, ...parts, series: [{}, { stroke: 'white', width: 1, points: hidden }] },
    [time, value],
    document.body,
  );
}

export const scatterTags = (data = '') => `<gl-camera bounds="-1 -1 1 1"></gl-camera>
  <gl-data id="table" ${data}></gl-data>
  <gl-points data="#table" color-by="heat" colormap="${COLORS}" size="${POINT_SIZE}"></gl-points>`;

export async function glScatter(rows, more = '') {
  const scene = await glScene(scatterTags() + more);
  scene.children[1].rows = rows;
  await scene.renderComplete;
  return scene;
}

export async function reglScatter({ x, y, heat }) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const channel = (color, at) => parseInt(color.substr(1 + 2 * at, 2), 16) / 255;
  const pointColor = Array.from({ length: 256 }, (_, step) => {
    const [from, share] = step < 128 ? [0, step / 127.5] : [1, step / 127.5 - 1];
    return [0, 1, 2].map(
      (at) => channel(COLORS[from], at) * (1 - share) + channel(COLORS[from + 1], at) * share,
    );
  });
  const plot = ReglScatterplot.default({
    canvas,
    width: SIDE,
    height: SIDE,
    pointSize: POINT_SIZE,
    pointScaleMode: 'constant',
    opacity: 1,
    colorBy: 'valueA',
    pointColor,
  });
  await plot.draw({ x, y, valueA: heat });
  return plot;
}

/** It only parses, and draws nothing. */
export async function papaParse(url) {
  const options = { download: true, header: true, dynamicTyping: true, skipEmptyLines: true };
  return (await new Promise((complete) => Papa.default.parse(url, { ...options, complete }))).data;
}
