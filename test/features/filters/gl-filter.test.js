import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  liveContexts,
  makePicture,
  mountScene,
  mouse,
  pixelAt,
  readPixels,
  takeConsole,
  until,
  watchFrameRequests,
} from '../../support/index.js';

const filter = (result, attributes = '') => `<gl-filter ${attributes}>
  uniform sampler2D image; uniform float time; varying vec2 uv;
  void main() { vec4 c = texture2D(image, uv); gl_FragColor = ${result}; }
</gl-filter>`;
const fill = (color) =>
  `<gl-shader>void main() { vec2 p = gl_FragCoord.xy; gl_FragColor = vec4(${color}); }</gl-shader>`;
const TRIANGLE = '<gl-triangle color="red"></gl-triangle>';
const draw = async (...settings) => readPixels(await mountScene(...settings));

describe('<gl-filter>', () => {
  it('redraws what comes before it, with the background, and not what comes after', async () => {
    const after = '<gl-triangle color="red" scale=".2"></gl-triangle>';
    expectSamePicture(
      await draw(TRIANGLE + filter('c.bgra') + after, 'clear-color="yellow"'),
      await draw(`<gl-triangle color="blue"></gl-triangle>${after}`, 'clear-color="cyan"'),
    );
  });

  it('chains, in order', async () => {
    const picture = await draw(fill('1, 0, 0, 1') + filter('c.gbra') + filter('c * vec4(1, 1, .5, 1)'));
    expectPixel(picture, 9, 9, [0, 0, 128]);
  });

  it('gets light above 1, through other filters too', async () => {
    const picture = await draw(fill('3, 2, 1, 1') + filter('c') + filter('vec4(c.rgb / 4., 1)'));
    expectPixel(picture, 9, 9, [191, 128, 64]);
  });

  it('keeps smooth edges, transparency and depth', async () => {
    const solids = `<gl-camera position="2 2 3"></gl-camera><gl-box color="red"></gl-box>
      <gl-sphere color="blue" position=".5 0 0"></gl-sphere>`;
    const plain = await draw(solids, 'antialias');
    expect(countPixels(plain, ([, , , alpha]) => alpha > 0 && alpha < 255)).to.be.above(20);
    expectSamePicture(await draw(solids + filter('c'), 'antialias'), plain, { tolerance: 4 });
  });

  it('filters only the pass that it is in', async () => {
    const picture = await draw(
      `<gl-pass id="inner">${fill('1, 0, 0, 1')}${filter('c.bgra')}</gl-pass>
      <gl-triangle texture="#inner"></gl-triangle>`,
      'clear-color="red"',
    );
    expectPixel(picture, 32, 32, 'blue');
    expectPixel(picture, 1, 1, 'red');
  });

  it('lets events reach the shapes under it', async () => {
    const scene = await mountScene(TRIANGLE + filter('c.bgra'));
    let clicks = 0;
    scene.firstChild.addEventListener('click', () => clicks++);
    await mouse.click(scene, 32, 32);
    expect(clicks).to.equal(1);
    expect(scene.pick(32, 32).element).to.equal(scene.firstChild);
  });

  it('follows its shapes, its opacity, and being hidden or removed', async () => {
    const scene = await mountScene(TRIANGLE + filter('c.bgra'));
    const [shape, swap] = scene.children;
    const expectMiddle = async (color) => expectPixel(await readPixels(scene), 32, 32, color);
    shape.color = 'yellow';
    await expectMiddle('cyan');
    swap.opacity = 0.5;
    await expectMiddle([128, 255, 128]);
    swap.hidden = true;
    await expectMiddle('yellow');
    swap.remove();
    await expectMiddle('yellow');
    expect(scene.stats.targets).to.equal(0);
  });

  it('costs nothing while still, and spares still shapes while it moves', async () => {
    const scene = await mountScene(TRIANGLE + filter('c'));
    await frames(2);
    const requests = watchFrameRequests();
    await frames(4);
    expect(requests.count).to.equal(0);
    scene.insertAdjacentHTML('beforeend', filter('c * fract(time)'));
    await scene.renderComplete;
    await until(() => scene.stats.drawCalls === 1);
  });

  it('leaves the picture as it is, with one error, if its shader is broken', async () => {
    expectSamePicture(await draw(TRIANGLE + filter('nonsense')), await draw(TRIANGLE));
    expectError('<gl-filter', 'nonsense');
  });

  it('survives a lost context', async () => {
    const scene = await mountScene(`${TRIANGLE}<gl-filter preset="blur" u_radius="5"></gl-filter>`);
    const before = await readPixels(scene);
    const gl = liveContexts().at(-1);
    const extension = gl.getExtension('WEBGL_lose_context');
    extension.loseContext();
    await new Promise((resolve) => gl.canvas.addEventListener('webglcontextlost', resolve));
    await frames();
    extension.restoreContext();
    expectSamePicture(await readPixels(scene), before);
    takeConsole('warn');
  });

  describe('blur', () => {
    /** The share of a Gaussian that lies below `x`, by summing it. */
    function below(x, deviation) {
      let sum = 0;
      for (let at = -5 + 0.005; at < x / deviation; at += 0.01) sum += Math.exp((-at * at) / 2) * 0.01;
      return sum / Math.sqrt(2 * Math.PI);
    }

    it('is a Gaussian whose deviation is the radius, at a cost that hardly grows', async () => {
      const scene = await mountScene(
        `${fill('vec3(step(256., p.x)), 1')}<gl-filter preset="blur"></gl-filter>`,
        'width="512" height="8"',
      );
      for (const radius of [0, 1.5, 5, 16, 45]) {
        scene.lastChild.setAttribute('u_radius', radius);
        const row = Array.from(
          { length: 512 },
          (_, x) => 255 * (radius ? below(Math.min(x - 255.5, 5 * radius), radius) : +(x > 255)),
        );
        const expected = makePicture(512, 8, (x) => [row[x], row[x], row[x]]);
        expectSamePicture(await readPixels(scene), expected, { tolerance: 4 });
      }
    });

    it('counts its radius in CSS pixels', async () => {
      const picture = await draw(
        `${fill('vec3(step(64., p.x)), 1')}<gl-filter preset="blur" u_radius="5"></gl-filter>`,
        'pixel-ratio="2"',
      );
      expect(pixelAt(picture, 74, 9)[0]).to.be.closeTo(255 * below(10.5, 10), 4);
    });
  });

  describe('bloom', () => {
    const spot = (level) => fill(`vec3(${level}, 0, 0) * step(length(p - 32.), 4.), 1`);
    const BLOOM = '<gl-filter preset="bloom" u_threshold="1" u_radius="16"></gl-filter>';

    it('leaves light below its threshold alone', async () => {
      expectSamePicture(await draw(spot(0.9) + BLOOM), await draw(spot(0.9)), { tolerance: 1 });
    });

    it('spreads brighter light evenly, fading with distance', async () => {
      const picture = await draw(spot(3) + BLOOM);
      const ray = (dx, dy) =>
        [7, 10, 14, 20].map((far) => pixelAt(picture, 32.5 + dx * far, 32.5 + dy * far)[0]);
      const right = ray(1, 0);
      expect(right).to.eql(right.toSorted((a, b) => b - a));
      expect(right[0]).to.be.above(right[3] + 40);
      expect(right[3]).to.be.above(4);
      ray(0.7071, 0.7071).forEach((level, at) => expect(level).to.be.closeTo(right[at], 0.2 * right[at] + 2));
      expect(countPixels(picture, ([, green]) => green > 1)).to.equal(0);
    });
  });
});
