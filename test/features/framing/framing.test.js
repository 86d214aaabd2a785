import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectSamePicture,
  frames,
  insert,
  mountScene,
  readPixels,
} from '../../support/index.js';

const FRAMING = '<gl-camera auto-frame pan-zoom></gl-camera>';

/** The bounds that frame a box, with its margin of a tenth. */
function expectFramed(scene, box, tolerance = 0.01) {
  scene.firstElementChild.bounds.forEach((edge, side) => {
    const middle = (box[side] + box[side ^ 2]) / 2;
    expect(edge, `side ${side}`).to.be.closeTo(middle + (box[side] - middle) * 1.1, tolerance);
  });
}

describe('auto-frame', () => {
  it('fires gl-change when it changes the view, and only then', async () => {
    const page = insert(
      `<gl-scene width="64" height="64">${FRAMING}<gl-line vertices="0 0, 20 20"></gl-line></gl-scene>`,
    );
    const scene = page.firstChild;
    const [camera, line] = scene.children;
    const heard = [];
    page.addEventListener('gl-change', () => {
      heard.push(Math.round(camera.bounds[2]));
      // As a framework would, to keep the view in its state.
      Object.assign(camera, { bounds: camera.bounds, wheel: 'always' });
    });
    await scene.renderComplete;
    expect(heard).to.eql([21]);
    line.vertices = '0 0, 40 40';
    await scene.renderComplete;
    line.vertices = '0 0, 9 30, 40 40';
    await scene.renderComplete;
    await frames(2);
    expect(heard).to.eql([21, 42]);
  });

  for (const [attributes, box, tolerance] of [
    ['y="3 * sin(t) + 10" from="0" to="7"', [0, 7, 7, 13]],
    ['x="5 + u_r * cos(TAU * t)" y="u_r * sin(TAU * t)" u_r="2" position="0 1"', [3, -1, 7, 3]],
    ['y="t * sin(time)" to="2"', [0, -2, 2, 2], 0.1],
    ['y="sqrt(t)" from="-4" to="4"', [0, 0, 4, 2], 0.1],
    ['y="1 / t" from="1e-20" to="1024"', [0, 0, 1024, 1.5]],
    ['y="length(vec2(3, 4) * t)"', [0, 0, 1, 5]],
    ['x="(mat2(1, 2, 3, 4) * vec2(t, 1)).x" y="(vec2(t, 1) * mat2(1, 2, 3, 4)).y"', [3, 4, 4, 7]],
    ['y="((mat2(2) + mat2(0, 1, 0, 0)) * mat2(1, 2, 3, 4) * 2. * vec2(t, 0)).y"', [0, 0, 1, 10]],
    ['y="cross(vec3(1, 2, 3), mat3(t) * vec3(4, 5, 6)).y"', [0, 0, 1, 6]],
    ['y="(t - 1700000000000) / 1000" from="1700000000000" to="1700000010000"', [17e11, 0, 17e11 + 1e4, 10]],
  ]) {
    it(`sees the curve ${attributes}`, async () => {
      expectFramed(
        await mountScene(`${FRAMING}<gl-curve ${attributes}></gl-curve>`, 'paused'),
        box,
        tolerance,
      );
    });
  }

  it('frames only the tag that it names, which may come later or change', async () => {
    const scene = await mountScene(`<gl-camera auto-frame="#a" pan-zoom></gl-camera>
      <gl-line id="a" vertices="0 0, 2 2"></gl-line><gl-line vertices="50 50, 60 60"></gl-line>`);
    expectFramed(scene, [0, 0, 2, 2]);
    scene.firstChild.autoFrame = '#b';
    await frames(2);
    scene.insertAdjacentHTML(
      'beforeend',
      '<gl-group id="b" position="9 0"><gl-line vertices="0 0, 1 4"></gl-line></gl-group>',
    );
    await scene.renderComplete;
    expectFramed(scene, [9, 0, 10, 4]);
    scene.firstChild.autoFrame = true;
    await scene.renderComplete;
    expectFramed(scene, [0, 0, 60, 60]);
    scene.firstChild.autoFrame = '#missing';
    await scene.renderComplete;
    expectError('auto-frame', '#missing');
  });

  it('frames timestamps that are seconds apart', async () => {
    const start = Date.UTC(2026, 0, 1, 0, 0, 7);
    const scene = await mountScene(
      `${FRAMING}<gl-points vertices="${start} 0, ${start + 5000} 1"></gl-points>`,
    );
    expectFramed(scene, [start, 0, start + 5000, 1]);
  });

  it('follows a new expression, in 3D too', async () => {
    const scene = await mountScene('<gl-camera auto-frame></gl-camera><gl-curve width="3"></gl-curve>');
    Object.assign(scene.lastChild, { x: '90 + cos(20 * t)', y: 'sin(20 * t)', z: '4 * t' });
    expect(countPixels(await readPixels(scene))).to.be.above(200);
    scene.firstChild.target.forEach((part, axis) => expect(part).to.be.closeTo([90, 0, 2][axis], 0.01));
  });

  it('leaves room for the whole of a large point at the edge, with axes and without', async () => {
    const table = '<gl-data id="t">x,y,n\n1,1,4\n900,700,4</gl-data>';
    const axes = '<gl-axis side="left" label="Up"></gl-axis><gl-axis side="bottom"></gl-axis>';
    for (const [points, guides, ratio] of [
      ['vertices="1 1, 900 700" size="40"', '', 1],
      ['vertices="1 1, 900 700" sizes="40 40"', '', 2],
      ['data="#t" size-by="n" size="40"', axes, 1],
      ['data="#t" size="40"', `${axes}<gl-camera auto-frame x-scale="log"></gl-camera>`, 2],
    ]) {
      const scene = await mountScene(
        `${table}${FRAMING}<gl-points ${points} shape="square" color="red"></gl-points>${guides}`,
        `width="240" height="180" pixel-ratio="${ratio}"`,
      );
      const red = countPixels(await readPixels(scene), ([r, g]) => r > 200 && g < 50);
      expect(red, points).to.be.closeTo(2 * (40 * ratio) ** 2, 80 * ratio);
      scene.remove();
    }
  });
});

describe('a camera inside a shape that is scaled to zero', () => {
  for (const camera of ['position="1 1 3"', 'bounds="0 -1 2 1"']) {
    for (const scale of ['0', '1 1 0']) {
      it(`shows what it would afresh, with ${camera} under ${scale}`, async () => {
        const markup = (scale) =>
          `<gl-triangle position=".3 0" scale="${scale}"><gl-camera ${camera}></gl-camera></gl-triangle>
          <gl-box color="red" position=".5 0"></gl-box>`;
        const scene = await mountScene(markup('2'));
        scene.firstChild.scale = scale;
        expectSamePicture(await readPixels(scene), await readPixels(await mountScene(markup(scale))));
      });
    }
  }
});
