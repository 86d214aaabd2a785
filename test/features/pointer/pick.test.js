import '../../../src/entries/index.js';
import { expectNear, pinhole, square } from '../camera/arithmetic.js';
import {
  expect,
  expectSamePicture,
  makePicture,
  mountScene,
  pixelAt,
  readPixels,
  shaderTags,
  toUrl,
} from '../../support/index.js';
import { colored } from './support.js';

/** Asserts, on a grid, that the pick names the shape whose id is the colour of the picture there. */
async function expectPicksMatchPicture(scene) {
  const picture = await readPixels(scene);
  const seen = new Set();
  for (let y = 1; y < 64; y += 7) {
    for (let x = 2; x < 64; x += 7) {
      const pixel = pixelAt(picture, x, y);
      const shown = pixel[3]
        ? ['red', 'lime', 'blue'][pixel.indexOf(Math.max(...pixel.slice(0, 3)))]
        : undefined;
      expect(scene.pick(x + 0.5, y + 0.5)?.element.id, `at ${x}, ${y}`).to.equal(shown);
      seen.add(shown);
    }
  }
  expect(seen.size).to.equal(scene.querySelectorAll('#red, #lime, #blue').length + 1);
  expectSamePicture(await readPixels(scene), picture);
}

describe('scene.pick', () => {
  it('tells apart the shapes of one batch, the last on top', async () => {
    const scene = await mountScene(
      colored('red', 'rotation="20"') +
        colored('lime', 'position=".4 .4"') +
        colored('blue', 'position="-.5 -.6" scale=".6"'),
    );
    expect(scene.stats.drawCalls).to.equal(1);
    await expectPicksMatchPicture(scene);
    const { index, point } = scene.pick(48, 16);
    expect(index).to.equal(0);
    expectNear(point, [0.5, 0.5, 0]);
  });

  it('tests depth under a camera, and gives the point on the surface', async () => {
    const scene = await mountScene(
      `<gl-camera position="1 1 2"></gl-camera>${colored('red', 'position="0 0 .2"')}${colored('lime', 'rotation="0 90 0" scale="1.5"')}${colored('blue', 'position="0 0 -.5" opacity=".5"')}`,
    );
    await expectPicksMatchPicture(scene);
    const point = [0.3, -0.2, 0.2];
    expectNear(scene.pick(...pinhole({ eye: [1, 1, 2] })(point)).point, point, 0.02);
  });

  it("counts an author's vertex shader, discard and gl_FragCoord", async () => {
    const vertex = 'attribute vec2 p; void main() { gl_Position = vec4(p * 1.5 + vec2(p.y, 0), 0, 1); }';
    const fragment = `uniform vec2 u_resolution;
      void main() {
        if (distance(gl_FragCoord.xy / u_resolution, vec2(.6, .7)) < .2) discard;
        gl_FragColor = vec4(1, 0, 0, step(15., gl_FragCoord.y));
      }`;
    await expectPicksMatchPicture(
      await mountScene(colored('blue') + colored('red', 'opacity=".9"', shaderTags({ vertex, fragment }))),
    );
  });

  it('sees through clear texels, but not through a shape with no opacity', async () => {
    const half = toUrl(makePicture(2, 1, (x) => [255, 0, 0, x * 255]));
    const scene = await mountScene(
      `${colored('blue')}<gl-texture-quad id="red" src="${half}" filter="nearest" scale="1.5"></gl-texture-quad>`,
    );
    await expectPicksMatchPicture(scene);
    scene.lastElementChild.opacity = 0;
    expect([20, 40].map((x) => scene.pick(x, 32).element.id)).to.deep.equal(['blue', 'red']);
  });

  it('finds a <gl-shader> behind shapes, and only where it does not discard', async () => {
    const shader = (code) =>
      `<gl-shader id="lime" fragment-shader="void main() { ${code} gl_FragColor = vec4(0, 1, 0, 1); }"></gl-shader>`;
    await expectPicksMatchPicture(
      await mountScene(shader('if (gl_FragCoord.x < 20.) discard;') + colored('red')),
    );
    const scene = await mountScene(shader('') + colored('red'));
    expect([2, 32].map((x) => scene.pick(x, 32).element.id)).to.deep.equal(['lime', 'red']);
  });

  it('sees through shapes with pointer-events: none', async () => {
    const scene = await mountScene(
      `${colored('red')}<gl-group style="pointer-events: none">${colored('lime', 'scale="2"')}${colored('blue')}</gl-group>`,
    );
    expect(scene.pick(32, 32).element.id).to.equal('red');
    expect(scene.pick(2, 2)).to.equal(null);
  });

  for (const [tag, count] of [
    ['gl-mesh mode="points"', 4],
    ['gl-mesh mode="points"', 200],
    ['gl-points size="1" shape="square"', 200],
  ]) {
    it(`numbers the ${count} points of <${tag}>, and finds the nearest within a radius`, async () => {
      const vertices = Array.from(
        { length: count },
        (_, i) => `${(i % 16) * 4 + 0.5} ${(i >> 4) * 4 + 10.5}`,
      ).join(', ');
      const scene = await mountScene(
        `<gl-camera bounds="0 64 64 0"></gl-camera>${square('position="60 2"')}<${tag} vertices="${vertices}"></${tag.split(' ')[0]}>`,
      );
      const last = count - 1;
      const [x, y] = [(last % 16) * 4 + 0.5, (last >> 4) * 4 + 10.5];
      expect(scene.pick(x, y).index).to.equal(last);
      expect(scene.pick(x + 1, y + 3)).to.equal(null);
      expect(scene.pick(x + 1, y + 3, { radius: 3 })).to.equal(null);
      const hit = scene.pick(x + 1, y + 3, { radius: 8 });
      expect(hit).to.include({ element: scene.lastElementChild, index: last });
      expectNear(hit.point, [x, y, 0], 1e-3);
    });
  }

  it('tells apart lit solids that are drawn as instances', async () => {
    const balls = ['red', 'lime', 'blue'].map(
      (color, i) =>
        `<gl-sphere id="${color}" color="${color}" position="${i * 0.6 - 0.6} 0 ${-i * 0.2}"></gl-sphere>`,
    );
    const scene = await mountScene(`<gl-camera></gl-camera>${balls.join('')}`);
    await expectPicksMatchPicture(scene);
    expect(scene.pick(50, 32).index).to.equal(0);
  });

  it('does not make a rotator jump that starts after a rest', async () => {
    const scene = await mountScene(`<gl-rotator paused speed="1">${square()}</gl-rotator>`);
    const rotator = scene.firstElementChild;
    await new Promise((resolve) => setTimeout(resolve, 300));
    const start = scene.time;
    rotator.paused = false;
    scene.pick(32, 32);
    await scene.renderComplete;
    const degrees = (Math.asin(rotator.worldMatrix.elements[1]) * 180) / Math.PI;
    expect(degrees).to.be.at.most(scene.time - start + 0.01);
  });

  it('numbers instances', async () => {
    const vertex =
      '#version 300 es\nin vec2 p; void main() { gl_Position = vec4(p * .4 + float(gl_InstanceID - 1) * .5, 0, 1); }';
    const scene = await mountScene(square('instances="3"', shaderTags({ vertex })));
    expect([16, 32, 48].map((x) => scene.pick(x, 64 - x).index)).to.deep.equal([0, 1, 2]);
  });

  it("numbers a line's segments, over its whole width", async () => {
    const scene = await mountScene('<gl-line vertices="-.8 0, 0 0, .8 0" width="10" opacity=".5"></gl-line>');
    expect(
      [
        [16, 28],
        [48, 35],
        [48, 40],
      ].map((place) => scene.pick(...place)?.index),
    ).to.deep.equal([0, 1, undefined]);
  });

  it('takes CSS pixels at any pixel ratio, from the corner of the padding', async () => {
    const scene = await mountScene(square(), 'pixel-ratio="2" style="padding: 10px"');
    expect([25.9, 26.1, 57.9, 58.1].map((x) => !!scene.pick(x, 42))).to.deep.equal([
      false,
      true,
      true,
      false,
    ]);
    expectNear(scene.project([0.5, 0.5]), [58, 26]);
  });

  it('sees changes that have not been drawn yet, also in gl-frame', async () => {
    const scene = await mountScene(square('color="red"'));
    const shape = scene.firstElementChild;
    let inFrame;
    shape.position = '1 1';
    expect(scene.pick(32, 32)).to.equal(null);
    scene.addEventListener('gl-frame', () => (inFrame = scene.pick(60, 4)), { once: true });
    expect(pixelAt(await readPixels(scene), 60, 4)).to.deep.equal([255, 0, 0, 255]);
    expect(inFrame.element).to.equal(shape);
    shape.hidden = true;
    expect(scene.pick(60, 4)).to.equal(null);
  });

  it('gives null outside the picture and the page, and refuses a huge radius', async () => {
    const scene = await mountScene(square('scale="9"'));
    expect([scene.pick(-1, 5), scene.pick(5, 64), scene.pick(NaN, 5)]).to.deep.equal([null, null, null]);
    expect(() => scene.pick(5, 5, { radius: 1e6 })).to.throw(RangeError, '256');
    scene.remove();
    expect(scene.pick(5, 5)).to.equal(null);
  });
});
