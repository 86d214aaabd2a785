import { expect, expectSamePicture, pixelAt, readPixels, watchGl } from '../../support/index.js';
import { mountChart, randomness, uploaded } from '../data/support.js';

const COUNT = 20_000;

/** x runs from 0 to 64. */
function series(valueAt) {
  const random = randomness();
  return Float64Array.from({ length: 2 * COUNT }, (_, i) =>
    i % 2 ? valueAt(i / 2 / COUNT, random, i >> 1) : (32 * i) / COUNT,
  );
}

const SPIKES = { 5003: 60, 12_345: 3 };
const SERIES = {
  'a smooth wave': series((t) => 32 + 25 * Math.sin(20 * t)),
  'noise with spikes': series((_, random, i) => SPIKES[i] ?? 25 + 10 * random()),
  'a fast wave': series((t, _, i) => 32 + 25 * t * Math.sin(i)),
  'steps with gaps': series((t, random) =>
    random() < 0.1 || (t * 5) % 1 < 0.001 || Math.abs(t - 0.7) < 0.05
      ? NaN
      : 10 + 10 * Math.floor(t * 5) + 4 * random(),
  ),
};

async function draw(vertices, attributes, camera) {
  const scene = await mountChart(`<gl-line color="white" ${attributes}></gl-line>`, camera);
  scene.lastElementChild.vertices = vertices;
  await scene.renderComplete;
  return scene;
}

/** Indices have every vertex drawn. */
async function drawAll(vertices, attributes, camera) {
  const scene = await draw([], attributes, camera);
  Object.assign(scene.lastElementChild, {
    vertices,
    components: 2,
    indices: new Uint32Array(COUNT).map((_, i) => i),
  });
  return readPixels(scene);
}

/** Edges differ, since a thousand strokes fill a pixel that they only graze. What is solid in one is lit in the other. */
function expectSameInk(actual, expected) {
  let solid = 0;
  for (let at = 0; at < 64 * 64; at++) {
    const [x, y] = [at % 64, at >> 6];
    const around = [-1, 0, 1].flatMap((dx) =>
      [-1, 0, 1].map((dy) => [x + dx, y + dy].map((part) => Math.min(63, Math.max(0, part)))),
    );
    const near = (picture) => around.map((place) => pixelAt(picture, ...place)[0]);
    const [ours, theirs] = [actual, expected].map((picture) => pixelAt(picture, x, y)[0]);
    if (Math.min(...near(expected)) === 255) expect(ours, `inside, at ${x}, ${y}`).to.be.above(235);
    if (theirs > 200) expect(Math.max(...near(actual)), `near ${x}, ${y}`).to.be.above(110);
    if (ours > 200) expect(Math.max(...near(expected)), `stray at ${x}, ${y}`).to.be.above(110);
    solid += theirs > 200;
  }
  expect(solid).to.be.above(20);
}

const drawn = (gl) => gl.named(/^drawArrays/).at(-1).args[2] / 6;

describe('a long series', () => {
  for (const [name, vertices] of Object.entries(SERIES)) {
    it(`draws ${name} from a few of its vertices`, async () => {
      const gl = watchGl();
      const scene = await draw(vertices, '');
      expect(drawn(gl)).to.be.below(900);
      expectSameInk(await readPixels(scene), await drawAll(vertices, ''));
    });
  }

  it('keeps its picture when reversed, mirrored, wide, or on log scales with values below zero', async () => {
    const vertices = series((t, random) =>
      Math.abs(t - 0.5) < 0.1 && random() < 0.5 ? -1 : 20 + 10 * random(),
    );
    const reversed = vertices.map((_, i) => vertices[2 * COUNT - 2 - i + 2 * (i % 2)]);
    const camera = 'bounds="50 5 10 50" x-scale="log" y-scale="log"';
    const gl = watchGl();
    const scene = await draw(reversed, 'width="4"', camera);
    expect(drawn(gl)).to.be.below(5000);
    expectSameInk(await readPixels(scene), await drawAll(reversed, 'width="4"', camera));
  });

  it('draws every vertex in view once zoomed in, and gives their indices', async () => {
    const vertices = SERIES['noise with spikes'];
    const x = vertices[2 * 5003];
    const camera = `bounds="${x - 0.02} 0 ${x + 0.02} 64"`;
    const scene = await draw(vertices, 'width="3"', camera);
    expectSamePicture(await readPixels(scene), await drawAll(vertices, 'width="3"', camera), {
      tolerance: 1,
    });
    expect(scene.pick(34, 16).index).to.equal(5003);
  });

  it('draws all of a line that is turned, or that turns back', async () => {
    const gl = watchGl();
    const vertices = SERIES['a smooth wave'].slice(0, 10_000);
    const scene = await draw(vertices, 'rotation="5"');
    expect(drawn(gl)).to.equal(4999);
    Object.assign(scene.lastElementChild, { rotation: 0, vertices: vertices.with(5000, 0) });
    await scene.renderComplete;
    expect(drawn(gl)).to.equal(4999);
  });

  it('follows rows that are appended and dropped', async () => {
    const vertices = SERIES['noise with spikes'];
    const rows = (from, to) =>
      Array.from({ length: to - from }, (_, i) => ({
        x: vertices[2 * (from + i)],
        y: vertices[2 * (from + i) + 1],
      }));
    const scene = await mountChart(
      '<gl-data id="t" max-rows="8000"></gl-data><gl-line data="#t" color="white"></gl-line>',
    );
    const gl = watchGl();
    for (let at = 0; at < COUNT; at += 2500) {
      gl.clear();
      scene.children[1].append(rows(at, at + 2500));
      await scene.renderComplete;
    }
    expect(uploaded(gl)).to.be.below(12_000);
    expectSamePicture(await readPixels(scene), await readPixels(await draw(vertices.slice(-16_000), '')), {
      tolerance: 1,
    });
  });
});
