import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  itWith,
  keyboard,
  mouse,
  paintCanvas,
  pixelAt,
  readPixels,
  touch,
  watchFrameRequests,
  watchGl,
} from '../../support/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import { mountChart, randomness, uploaded } from '../data/support.js';

const TABLE = '<gl-data id="t">x,y\n10,54\n30,54\n30,34\n50,14\n20,</gl-data>';
const POINTS = '<gl-points data="#t" size="6" color="red"></gl-points>';

async function chart(brush = '', children = TABLE + POINTS, camera = 'bounds="0 0 64 64" pan-zoom') {
  const scene = await mountChart(`${children}<gl-brush ${brush}></gl-brush>`, camera);
  const selected = [];
  scene.addEventListener('gl-select', ({ detail }) => selected.push(detail.indices));
  return { scene, selected, camera: scene.firstElementChild, brush: scene.lastElementChild };
}

async function expectLit(scene, ...lit) {
  const picture = await readPixels(scene);
  const places = [
    [10, 10],
    [30, 10],
    [30, 30],
    [50, 50],
  ];
  const reds = places.map((place) => pixelAt(picture, ...place)[0]);
  expect(reds.flatMap((red, row) => (red === 255 ? row : []))).to.deep.equal(lit);
  expect(Math.min(...reds)).to.be.above(20);
}

describe('<gl-brush>', () => {
  it('selects in a box with the mouse, and a click clears it', async () => {
    const { scene, selected, camera } = await chart();
    await mouse.drag(scene, [40, 40], [20, 3]);
    await expectLit(scene, 1, 2);
    expect(camera.bounds).to.deep.equal([0, 0, 64, 64]);
    await mouse.click(scene, 5, 50);
    await expectLit(scene, 0, 1, 2, 3);
    expect(selected).to.deep.equal([[1, 2], []]);
    const requests = watchFrameRequests();
    await frames(3);
    expect(requests.count).to.equal(0);
  });

  it('selects a range of x, and inside a lasso', async () => {
    const { scene, selected, brush } = await chart('type="x"');
    await mouse.drag(scene, [25, 40], [60, 42]);
    brush.type = 'lasso';
    await mouse.move(scene, 2, 2);
    await mouse.down();
    for (const place of [
      [20, 2],
      [60, 55],
      [50, 62],
      [2, 14],
    ])
      await mouse.move(scene, ...place);
    await mouse.up();
    expect(selected).to.deep.equal([
      [1, 2, 3],
      [0, 2, 3],
    ]);
  });

  it('leaves the camera the drag that it does not take, and its outline follows', async () => {
    const { scene, selected, camera, brush } = await chart('modifier="shift"');
    await keyboard.down('Shift');
    await mouse.drag(scene, [4, 4], [20, 20]);
    brush.modifier = 'none';
    await mouse.move(scene, 40, 40);
    await mouse.down();
    await mouse.move(scene, 50, 40, 2);
    await scene.renderComplete;
    expect(camera.bounds[0]).to.be.closeTo(-10, 1e-6);
    expect(selected).to.deep.equal([[0]]);
    expect(scene.shadowRoot.querySelector('polygon').getBBox().x).to.be.closeTo(14, 0.01);
  });

  itWith('touch')('selects with one finger, and leaves two to the camera', async () => {
    const { scene, selected, camera } = await chart();
    await touch.start(scene, 2, 2);
    for (const place of [
      [25, 4],
      [45, 20],
    ])
      await touch.move(scene, ...place);
    await touch.end();
    await touch.start(scene, 25, 30);
    await touch.start(scene, 40, 30, 1);
    await touch.move(scene, 62, 30, 1);
    await touch.end(1);
    await touch.end();
    expect(selected).to.deep.equal([[0, 1]]);
    expect(camera.bounds[2] - camera.bounds[0]).to.be.below(40);
  });

  it('selects by keyboard', async () => {
    const { scene, selected, camera } = await chart();
    scene.shadowRoot.querySelector('[part=picture]').focus();
    const keys = ['Tab', 'Enter', 'ArrowLeft', 'ArrowLeft', 'ArrowUp', 'ArrowUp', 'Enter'];
    for (const key of keys) await keyboard.press(key);
    expect(scene.shadowRoot.querySelector('[role=status]').textContent).to.equal('1 selected');
    await keyboard.press('Escape');
    expect(selected).to.deep.equal([[2], []]);
    expect(camera.bounds).to.deep.equal([0, 0, 64, 64]);
  });

  it('selects what a 2D canvas finds in a polygon, and uploads no positions', async () => {
    const { scene, brush } = await chart('', '<gl-points size="1"></gl-points>');
    const random = randomness();
    const list = (length) => Array.from({ length }, () => [64 * random(), 64 * random()]);
    const [points, polygon] = [list(2000), list(12)];
    scene.children[1].vertices = points;
    await scene.renderComplete;
    const gl = watchGl();
    const context = paintCanvas(1, 1, () => {}).getContext('2d');
    const path = new Path2D(`M${polygon.map((point) => point.map((part) => 100 * part)).join('L')}Z`);
    const inside = points.flatMap(([x, y], i) => (context.isPointInPath(path, 100 * x, 100 * y) ? i : []));
    expect(brush.select(polygon)).to.deep.equal(inside);
    await scene.renderComplete;
    expect(uploaded(gl)).to.equal(4096);
    expect(() => brush.select([1, 2, 3])).to.throw('two or more points');
  });

  it('dims the same rows in another scene and on a line, and stays with them as rows are dropped', async () => {
    const { scene, brush } = await chart();
    const other = await mountChart('<gl-line data="#t" color="red" width="5" cap="round"></gl-line>');
    expect(brush.select('30 0, 64 34')).to.deep.equal([2, 3]);
    await expectLit(scene, 2, 3);
    scene.children[1].maxRows = 4;
    const [points, line] = [await readPixels(scene), await readPixels(other)];
    for (const picture of [points, line]) expect(pixelAt(picture, 30, 9)[0]).to.be.within(20, 80);
    expectPixel(points, 30, 30, 'red');
    expectPixel(line, 40, 40, 'red');
    brush.remove();
    expectPixel(await readPixels(other), 30, 9, 'red');
  });

  it('works in data units under a log scale, and on the screen under a 3D camera', async () => {
    const log = await chart('', TABLE + POINTS, 'bounds="1 0 100 64" x-scale="log"');
    expect(
      log.brush.select([
        [0, 20],
        [30, 60],
      ]),
    ).to.deep.equal([0, 1, 2]);
    await mouse.drag(log.scene, [25, 2], [40, 60]);
    expect(log.selected.at(-1)).to.deep.equal([0]);
    log.scene.parentNode.remove();
    const { scene, selected } = await chart('', TABLE + POINTS, 'position="60 30 90" target="30 34 0" orbit');
    await mouse.drag(scene, [26, 26], [38, 38]);
    expect(selected).to.deep.equal([[2]]);
  });

  it('draws its outline where the drag was, in a scene with padding', async () => {
    const { scene, selected } = await chart();
    scene.style.padding = '12px 20px';
    await scene.renderComplete;
    await mouse.drag(scene, [60, 52], [40, 15]);
    await frames(1);
    const outline = scene.shadowRoot.querySelector('[part=brush]').getBoundingClientRect();
    const { left, top } = scene.getBoundingClientRect();
    expect(selected).to.deep.equal([[1, 2]]);
    expect(outline.left + outline.width / 2 - left).to.be.closeTo(50, 1);
    expect(outline.top + outline.height / 2 - top).to.be.closeTo(33.5, 1);
  });

  it('keeps its selection, and the colours of a column, when the context is lost', async () => {
    const { scene, brush } = await chart(
      '',
      TABLE + POINTS.replace('color="red"', 'color-by="x" colormap="red, yellow"'),
    );
    brush.select('20 30 40 60');
    const before = await readPixels(scene);
    await (
      await loseScene(scene)
    )();
    await expectLit(scene, 1, 2);
    expectSamePicture(await readPixels(scene), before);
  });

  it('keeps to the shape that for names', async () => {
    const { brush } = await chart(
      'for="#own"',
      `${TABLE}${POINTS}<gl-line id="own" vertices="1 1, 60 60, 2 2"></gl-line>`,
    );
    expect(brush.select('0 0 40 60')).to.deep.equal([0, 2]);
    await chart('for="#t"', '');
    expectError('for', 'not to a <gl-data>');
  });
});
