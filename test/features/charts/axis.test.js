import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  mouse,
  pixelAt,
  readPixels,
  until,
} from '../../support/index.js';
import { expectNear } from '../camera/arithmetic.js';
import { expectLegible, mountChart, partsOf, textsOf } from './chart.js';

const AXES =
  '<gl-axis side="bottom" label="Miles" grid></gl-axis><gl-axis side="left" label="Minutes"></gl-axis>';
const COVER =
  '<gl-mesh mode="triangle-fan" vertices="-999 -999, 999 -999, 999 999, -999 999" color="red"></gl-mesh>';
const isRed = ([red, green, , alpha]) => red === 255 && !green && alpha === 255;
const numberIn = (text) => +text.replaceAll(',', '');

async function chart(camera, children = AXES, attributes) {
  const scene = await mountChart(`<gl-camera ${camera}></gl-camera>${children}`, attributes);
  return [scene, ...scene.querySelectorAll('gl-axis'), scene.querySelector('gl-camera')];
}

describe('<gl-axis> in 2D', () => {
  it('puts each value where the data of that value is drawn', async () => {
    const point = '<gl-points vertices="100 20" size="6" color="red"></gl-points>';
    const [scene, bottom, left] = await chart('bounds="1 0 1000 40" x-scale="log"', AXES + point);
    expect(textsOf(bottom)).to.eql(['1', '10', '100', '1000']);
    expect(textsOf(left)).to.eql(['0', '10', '20', '30', '40']);
    const place = [partsOf(bottom)[2].x, partsOf(left)[2].y];
    expectPixel(await readPixels(scene), ...place, 'red');
    expectNear(scene.project([100, 20]), place, 1);
    expect(textsOf(bottom, 'label')).to.eql(['Miles']);
  });

  it('clips the picture and the pointer to the plot, which the bounds fill', async () => {
    const [scene, bottom, left] = await chart('bounds="0 0 10 10"', AXES + COVER);
    const [[x0, y0], [x1, y1]] = [scene.project([0, 10]), scene.project([10, 0])];
    const picture = await readPixels(scene);
    expect(
      countPixels(
        picture,
        (pixel, x, y) => isRed(pixel) !== (x + 0.5 > x0 && x + 0.5 < x1 && y + 0.5 > y0 && y + 0.5 < y1),
      ),
    ).to.equal(0);
    for (const { right } of partsOf(left)) expect(right).to.be.below(x0);
    for (const { top } of partsOf(bottom)) expect(top).to.be.above(y1);
    expect(scene.pick(x0 + 2, 100).element.localName).to.equal('gl-mesh');
    expect(scene.pick(x0 - 1, 100)).to.equal(null);
  });

  it('hides a label whose point has left the plot', async () => {
    const [scene] = await chart(
      'bounds="0 0 10 10"',
      `${AXES}<gl-label position="1 5">in</gl-label><gl-label position="-0.5 5">out</gl-label>`,
    );
    expect([...scene.querySelectorAll('gl-label')].map(({ offsetWidth }) => offsetWidth > 0)).to.eql([
      true,
      false,
    ]);
  });

  it('gives the room back once it is hidden or removed', async () => {
    const triangle = '<gl-triangle color="red"></gl-triangle>';
    const expected = await readPixels(await mountChart(triangle));
    const scene = await mountChart(`${triangle}<gl-group>${AXES}</gl-group>`);
    const axis = scene.querySelector('gl-axis');
    expect(textsOf(axis)).to.include('-1.0');
    axis.parentNode.hidden = true;
    expectSamePicture(await readPixels(scene), expected);
    expect(textsOf(axis)).to.eql([]);
    axis.parentNode.hidden = false;
    await scene.renderComplete;
    expect(textsOf(axis)).to.include('-1.0');
    axis.parentNode.remove();
    expectSamePicture(await readPixels(scene), expected);
  });

  it('makes a camera 2D that says neither', async () => {
    const [, , , camera] = await chart('auto-frame', `<gl-points vertices="0 0, 100 50"></gl-points>${AXES}`);
    expectNear(camera.bounds, [-4, -2, 104, 52]);
  });

  it('never collides or repeats, at any range or width', async () => {
    const [scene, bottom, left, camera] = await chart('bounds="0 0 1 1"');
    const RANGES = {
      linear: [[0, 1], [-3e9, 8e9], [1e6, 1e6 + 0.01], [-2e-7, 5e-7], [1900, 2030], [5, -5], [0, 1e20]],
      log: [[1e-12, 1e12], [3, 9], [0.5, 80], [1e12, 1e12 + 50]],
      time: [30, 9e3, 7e6, 3e8, 5e9, 9e10, 4e12].map((span) => [1.7e12, 1.7e12 + span]),
    }; // prettier-ignore
    for (const width of [220, 700]) {
      for (const [scale, ranges] of Object.entries(RANGES)) {
        for (const [low, high] of ranges) {
          scene.width = width;
          Object.assign(camera, { bounds: [low, low, high, high], xScale: scale, yScale: scale });
          await scene.renderComplete;
          const note = `${scale} from ${low} to ${high} at ${width}`;
          expectLegible(scene, note);
          expect(partsOf(left).length, note).to.be.above(1);
          expect(partsOf(bottom).length, note).to.be.at.least(width > 300 ? 3 : 1);
        }
      }
    }
  });

  it('follows a drag and a zoom, and then costs nothing', async () => {
    const [scene, bottom] = await chart('bounds="0 0 100 100" pan-zoom wheel="always"');
    const held = scene.unproject(150, 80);
    await mouse.wheel(scene, 150, 80, -100);
    expectNear(scene.project(held), [150, 80], 0.01);
    await mouse.down();
    await mouse.move(scene, 60, 90, 3);
    await scene.renderComplete;
    expectNear(scene.project(held), [60, 90], 0.01);
    expect(textsOf(bottom)).to.include('100');
    for (const { text, x } of partsOf(bottom))
      expect(scene.project([numberIn(text), 0])[0]).to.be.closeTo(x, 1);
    await frames(2);
    const drawn = scene.stats.frames;
    await frames(4);
    expect(scene.stats.frames).to.equal(drawn);
  });

  it('draws its grid under the data, in the colour of the text', async () => {
    const line = '<gl-line vertices="0 5, 10 5" width="4" color="red"></gl-line>';
    const [scene] = await chart('bounds="0 0 10 10"', line + AXES, 'style="color: blue"');
    const [x, y] = scene.project([4, 5]);
    const gridAt = (picture) =>
      [0, -1].map((step) => pixelAt(picture, x + step, y + 20)).find((pixel) => pixel[3]);
    const picture = await readPixels(scene);
    for (const step of [-1, 0]) expectPixel(picture, x + step, y, 'red');
    expect(gridAt(picture)).to.eql([0, 0, 255, 33]);
    const drawn = scene.stats.frames;
    scene.style.color = 'lime';
    await until(() => scene.stats.frames > drawn);
    await until(() => scene.querySelector('gl-axis').sceneNode.color[1] === 1);
    expect(gridAt(await readPixels(scene))).to.eql([0, 255, 0, 33]);
  });

  it("follows the page's font", async () => {
    const [scene, bottom] = await chart('bounds="0 0 100000 100000"');
    const [before] = scene.project([0, 0]);
    scene.style.font = '28px monospace';
    await until(() => scene.project([0, 0])[0] > before + 20);
    await scene.renderComplete;
    expect(getComputedStyle(partsOf(bottom)[0].element).fontFamily).to.equal('monospace');
    expectLegible(scene);
  });

  it('refuses a side that the camera does not have', async () => {
    const [scene] = await chart(
      'orbit',
      '<gl-axis side="left"></gl-axis><gl-triangle color="red"></gl-triangle>',
    );
    expectError('left needs a 2D camera');
    expectPixel(await readPixels(scene), 160, 100, 'red');
  });
});

describe('the text of ticks', () => {
  const utc = (...parts) => Date.UTC(...parts);
  const local = (...parts) => +new Date(...parts);
  const texts = async (low, high, axis = '', camera = '', scene = '') =>
    textsOf((await chart(`bounds="${low} 0 ${high} 1" ${camera}`, `<gl-axis ${axis}></gl-axis>`, scene))[1]);

  it('writes numbers as the page does', async () => {
    expect(await texts(1990, 2020)).to.eql(['1990', '2000', '2010', '2020']);
    expect(await texts(0, 30000)).to.eql(['0', '10,000', '20,000', '30,000']);
    expect(await texts(0, 3e6)).to.eql(['0', '1M', '2M', '3M']);
    expect(await texts(0, 1.5, '', '', 'lang="de_DE"')).to.eql(['0,0', '0,5', '1,0', '1,5']);
  });

  it('writes dates with the larger unit where it changes', async () => {
    const time = 'x-scale="time"';
    expect(await texts(local(2019, 6), local(2020, 3), '', time)).to.eql([
      'Jul\n2019',
      'Oct',
      'Jan\n2020',
      'Apr',
    ]);
    expect(await texts(local(2020, 0), local(2023, 0), '', time)).to.eql(['2020', '2021', '2022', '2023']);
    expect((await texts(local(2020, 2, 5, 9), local(2020, 2, 5, 12), '', time)).slice(0, 2)).to.eql([
      '9:00 AM\nMar 5, 2020',
      '10:00 AM',
    ]);
  });

  it("shows a table's dates as they are written, and its names", async () => {
    const [, bottom] = await chart(
      'auto-frame',
      `<gl-data id="t">day,y\n2021-03-01,1\n2021-03-04,2</gl-data><gl-line data="#t" x="day"></gl-line><gl-axis></gl-axis>`,
    );
    expect(textsOf(bottom)).to.eql(['Mar 1\n2021', 'Mar 2', 'Mar 3', 'Mar 4']);
    expect(partsOf(bottom)[1].x).to.be.closeTo(
      bottom.closest('gl-scene').project([utc(2021, 2, 2), 0])[0],
      1,
    );
  });

  it('takes a format', async () => {
    expect(await texts(0, 0.3, 'format=".0%"')).to.eql(['0%', '10%', '20%', '30%']);
    expect(await texts(-1000, 2000, 'format="€,d"')).to.eql(['-€1,000', '€0', '€1,000', '€2,000']);
    expect(await texts(-1, 2, 'format="+.1f°C"')).to.eql(['-1.0°C', '0.0°C', '+1.0°C', '+2.0°C']);
    expect(await texts(local(2020, 0, 1), local(2020, 0, 4), 'format="%-d %b"')).to.eql([
      '1 Jan',
      '2 Jan',
      '3 Jan',
      '4 Jan',
    ]);
    const [scene, axis] = await chart('bounds="0 0 3 1"', '<gl-axis></gl-axis>');
    axis.format = (value) => `<b>${value}`;
    await scene.renderComplete;
    expect(textsOf(axis)).to.eql(['<b>0', '<b>1', '<b>2', '<b>3']);
  });

  it('leaves out the ticks that a format would misname', async () => {
    expect(await texts(0.4, 2.2, 'format="d"')).to.eql(['1', '2']);
    expect(await texts(local(2019, 6), local(2020, 3), 'format="%Y"')).to.eql(['2020']);
  });

  it('refuses a format that it does not know, and keeps its own', async () => {
    expect(await texts(0, 3, 'format="money"')).to.eql(['0', '1', '2', '3']);
    expectError('format', '"money"', ',.2f');
  });
});

describe('<gl-axis> in 3D', () => {
  const BOX = ['x', 'y', 'z']
    .map((side) => `<gl-axis side="${side}" label="The ${side}" grid></gl-axis>`)
    .join('');

  it('gives each axis its own scale, and stays legible from all round', async () => {
    const points = '<gl-points vertices="0 0 0, 1 5000 0.002" color="red"></gl-points>';
    const [scene, x, y, z, camera] = await chart(
      'auto-frame up="z" position="3 -4 2"',
      points + BOX,
      'width="400" height="400"',
    );
    expect([x, y, z].map((axis) => textsOf(axis)).flat()).to.include.members(['1.0', '2000', '0.0010']);
    // Seen from here, x runs along the near edge of the floor.
    // How many ticks have room depends on the font.
    const { x: across, y: down, text } = partsOf(x)[1];
    const place = scene.project([+text, 0, 0]);
    expect(Math.hypot(across - place[0], down - place[1])).to.be.within(8, 25);
    expectPixel(await readPixels(scene), ...scene.project([1, 5000, 0.002]), 'red');
    for (const position of ['4 1 0.2', '-3 2 4', '0 0 5', '-1 -1 -1', '0 -5 0']) {
      camera.position = position;
      await scene.renderComplete;
      expectLegible(scene, position);
      expect([x, y, z].filter((axis) => textsOf(axis).length > 1).length, position).to.be.at.least(2);
    }
  });
});
