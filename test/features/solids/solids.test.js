import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  makePicture,
  mountScene,
  quadrants,
  readPixels,
  shaderTags,
  toUrl,
} from '../../support/index.js';

/** Sees two units across, so a pixel is 1/32 of a unit. */
const camera = (position = '0 0 3') => `<gl-camera orthographic size="2" position="${position}"></gl-camera>`;
const draw = async (markup, position) => readPixels(await mountScene(camera(position) + markup));

/** `colorAt` takes a place in units. */
const expected = (colorAt) =>
  makePicture(64, 64, (x, y) => colorAt((x - 31.5) / 32, (31.5 - y) / 32) || [0, 0, 0, 0]);

const { abs, hypot, sqrt } = Math;
const RED = [255, 0, 0];
const NORMALS = shaderTags({
  fragment: 'varying vec3 v_Normal; void main() { gl_FragColor = vec4(normalize(v_Normal) * .5 + .5, 1); }',
});
const asColor = (...normal) => normal.map((part) => 127.5 * (1 + part / hypot(...normal)));

describe('solids', () => {
  const outlines = {
    plane: (x, y) => abs(x) < 0.5 && abs(y) < 0.5,
    'plane width="1.5" height="0.25" segments="3"': (x, y) => abs(x) < 0.75 && abs(y) < 0.125,
    circle: (x, y) => hypot(x, y) < 0.5,
    'circle radius="0.9" segments="4"': (x, y) => abs(x) + abs(y) < 0.9,
    box: (x, y) => abs(x) < 0.5 && abs(y) < 0.5,
    'box width="0.5" height="1.5" depth="0.25" rotation="0 90 0"': (x, y) => abs(x) < 0.125 && abs(y) < 0.75,
    sphere: (x, y) => hypot(x, y) < 0.5,
    'sphere radius="0.9" segments="64"': (x, y) => hypot(x, y) < 0.9,
    cylinder: (x, y) => abs(x) < 0.5 && abs(y) < 0.5,
    'cylinder radius="0.8" radius-top="0.3"': (x, y) => abs(y) < 0.5 && abs(x) < 0.55 - y / 2,
    'cylinder rotation="90 0 0"': (x, y) => hypot(x, y) < 0.5,
    'cylinder rotation="-90 0 0"': (x, y) => hypot(x, y) < 0.5,
    cone: (x, y) => y > -0.5 && abs(x) < 0.25 - y / 2,
    torus: (x, y) => abs(hypot(x, y) - 0.375) < 0.125,
    'torus radius="0.6" tube="0.3" segments="96"': (x, y) => abs(hypot(x, y) - 0.6) < 0.3,
  };
  for (const [tag, inside] of Object.entries(outlines)) {
    it(`<gl-${tag}> has the right outline, and faces outwards`, async () => {
      const picture = await draw(`<gl-${tag} color="red" cull="back" unlit>`);
      expectSamePicture(
        picture,
        expected((x, y) => inside(x, y) && RED),
        { outliers: 12 },
      );
    });
  }

  const normals = {
    sphere: (x, y) => hypot(x, y) < 1 && asColor(x, y, sqrt(1 - x * x - y * y)),
    cylinder: (x) => asColor(x, 0, sqrt(1 - x * x)),
    torus: (x, y) => {
      const out = (hypot(x, y) - 0.75) / 0.25;
      return abs(out) < 1 && asColor((out * x) / hypot(x, y), (out * y) / hypot(x, y), sqrt(1 - out * out));
    },
    cone: (x, y) => {
      const side = x / (0.5 - y / 2);
      return abs(side) < 1 && asColor(side, 0.5, sqrt(1 - side * side));
    },
  };
  for (const [name, colorAt] of Object.entries(normals)) {
    it(`<gl-${name}> has the normals of the true surface`, async () => {
      const picture = await draw(`<gl-${name} scale="2" segments="256" cull="back">${NORMALS}`);
      expectSamePicture(picture, expected(colorAt), { tolerance: 4, outliers: 30 });
    });
  }

  it('shows a texture upright on each side of a box, and on the flats and round solids', async () => {
    const texture = toUrl(quadrants(64));
    const views = ['0 0 3', '3 0 0', '0 0 -3', '-3 0 0', '0 3 0.01'].map((from) => ['box', from]);
    for (const [name, from] of [...views, ['plane'], ['circle'], ['sphere'], ['cylinder']]) {
      const picture = await draw(`<gl-${name} unlit texture="${texture}">`, from);
      for (const [x, y, color] of [
        [26, 26, 'red'],
        [38, 26, 'lime'],
        [26, 38, 'blue'],
        [38, 38, 'yellow'],
      ])
        expectPixel(picture, x, y, color, 2);
    }
  });

  it('leaves out the ends of an open cylinder', async () => {
    expect(countPixels(await draw('<gl-cylinder open rotation="90 0 0">'))).to.equal(0);
  });

  it('draws many solids in a call for each large geometry, and one for all the small', async () => {
    const some = (i) =>
      ['box', 'sphere', 'torus', 'plane'].map(
        (name) => `<gl-${name} scale="0.1" position="${i / 100} 0"></gl-${name}>`,
      );
    const scene = await mountScene(
      camera() +
        Array.from({ length: 50 }, (_, i) => some(i))
          .flat()
          .join(''),
    );
    expect(scene.stats.drawCalls).to.equal(3);
  });

  it('culls what is out of view, and draws it when it comes back', async () => {
    const far = '<gl-sphere position="1e6 0 0" unlit color="red"></gl-sphere>';
    const scene = await mountScene(`${camera()}${far}${far}<gl-torus position="0 9 0"></gl-torus>`);
    expect(scene.stats.drawCalls).to.equal(0);
    Object.assign(scene.firstElementChild, { position: [1e6 + 1, 0, 3], target: [1e6 + 1, 0, 0] });
    expectPixel(await readPixels(scene), 4, 32, 'red');
    expect(scene.stats.drawCalls).to.equal(1);
  });

  it('blends translucent solids from back to front, whatever their order', async () => {
    const pane = (z, color) =>
      `<gl-plane position="0 0 ${z}" color="${color}" opacity="0.5" unlit></gl-plane>`;
    const scene = await mountScene(camera() + pane(1, 'red') + pane(0, 'blue'), 'clear-color="black"');
    expectPixel(await readPixels(scene), 32, 32, [128, 0, 64]);
    scene.firstElementChild.position = '0 0 -3';
    expectPixel(await readPixels(scene), 32, 32, [64, 0, 128]);
  });

  it('follows its sizes, without changing a solid that was equal', async () => {
    const box = (x) => `<gl-box position="${x} 0" width="0.5" color="red" unlit></gl-box>`;
    const scene = await mountScene(camera() + box(-0.5) + box(0.5));
    scene.lastElementChild.height = 0.25;
    const inside = (x, y) => abs(abs(x) - 0.5) < 0.25 && abs(y) < (x < 0 ? 0.5 : 0.125);
    expectSamePicture(
      await readPixels(scene),
      expected((x, y) => inside(x, y) && RED),
    );
  });

  it('refuses too many segments, and draws with the default', async () => {
    const picture = await draw('<gl-sphere segments="1e6" color="red" unlit>');
    expectError('<gl-sphere> segments', '512');
    expectPixel(picture, 32, 32, 'red');
  });
});
