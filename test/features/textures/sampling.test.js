import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  makePicture,
  mountScene,
  quadrants,
  readPixels,
  toUrl,
} from '../../support/index.js';
import { pictureOf } from '../shaders/helpers.js';

const CELLS = toUrl(quadrants(2));
const quad = (attributes, children = '') =>
  `<gl-texture-quad scale="2" ${attributes}>${children}</gl-texture-quad>`;
const texture = (attributes) => `<gl-texture ${attributes}></gl-texture>`;

describe("a quad's sampling attributes", () => {
  it('serve its texture attribute', async () => {
    expectSamePicture(await pictureOf(quad(`filter="nearest" texture="${CELLS}"`)), quadrants(64));
  });

  it('serve a <gl-texture> inside it, and are live', async () => {
    const scene = await mountScene(quad('filter="nearest"', texture(`src="${CELLS}"`)));
    expectSamePicture(await readPixels(scene), quadrants(64));
    scene.firstChild.flipY = false;
    expectPixel(await readPixels(scene), 30, 30, 'blue');
  });

  it("give way to the texture's own", async () => {
    const markup = quad(
      'mag-filter="linear" flip-y="false"',
      texture(`src="${CELLS}" filter="nearest" flip-y`),
    );
    expectSamePicture(await pictureOf(markup), quadrants(64));
  });
});

describe('nested arrays as data', () => {
  async function mountData(data, attributes = '') {
    const scene = await mountScene(quad('filter="nearest"', texture(attributes)), 'clear-color="blue"');
    scene.querySelector('gl-texture').data = data;
    return scene;
  }

  /** The picture of rows of colours, the first at the bottom. */
  const cells = (rows) =>
    makePicture(64, 64, (x, y) => rows[((63 - y) * rows.length) >> 6][(x * rows[0].length) >> 6]);
  const grey = (level) => [level, level, level];
  const [RED, LIME, HOLE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]]; // prettier-ignore

  // prettier-ignore
  const cases = {
    'a matrix with a hole': [[[0, 0.2], [0.6, null]], [[grey(0), grey(51)], [grey(153), HOLE]]],
    'the same as JSON': ['[[0, 0.2], [0.6, null]]', [[grey(0), grey(51)], [grey(153), HOLE]]],
    'a matrix four wide': [[[0, 0.2, 0.4, 1]], [[0, 51, 102, 255].map(grey)]],
    'rows of bytes': [[Uint8Array.of(0, 51), Uint8Array.of(153, 255)], [[0, 51].map(grey), [153, 255].map(grey)]],
    'rows of colours': [[[[1, 0, 0], [0, 1, 0]], [null, [1, 0, 0]]], [[RED, LIME], [HOLE, RED]]],
    'texels, given a width': [[[1, 0, 0, 1], [0, 1, 0, 1]], [[RED], [LIME]], 'width="1"'],
    'texels, given a format': [[[1, 0, 0], [0, 1, 0]], [[RED, LIME]], 'format="rgb"'],
    'a matrix, given its width': [[[0, 0.2], [0.6, 1]], [[0, 51].map(grey), [153, 255].map(grey)], 'width="2"'],
  };
  for (const [name, [data, expected, attributes]] of Object.entries(cases)) {
    it(`can be ${name}`, async () => {
      expectSamePicture(await readPixels(await mountData(data, attributes)), cells(expected), {
        tolerance: 1,
      });
    });
  }

  it('keep their size when the property is assigned again', async () => {
    const scene = await mountData([[0, 0], [0, 0]]); // prettier-ignore
    const element = scene.querySelector('gl-texture');
    element.data = element.data.fill(1, 3);
    expectSamePicture(await readPixels(scene), cells([[0, 0].map(grey), [0, 255].map(grey)])); // prettier-ignore
  });

  it('give one error when the rows differ in length', async () => {
    const scene = await mountData([[0, 1, 0], [1]]);
    await scene.renderComplete;
    expectError('row 2');
    expect(scene.errors).to.have.length(1);
  });
});
