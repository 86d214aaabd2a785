import {
  expect,
  expectError,
  expectPixel,
  frames,
  mountScene,
  readPixels,
  shaderTags,
  until,
  watchFrameRequests,
} from '../../support/index.js';
import '../lines/support.js';

const mountAnimated = (attributes, time, children = '') =>
  mountScene(
    `<gl-triangle position="0 0.1"><gl-animate ${attributes}></gl-animate>${children}</gl-triangle>`,
    time === undefined ? '' : `paused time="${time}"`,
  );

describe('gl-animate', () => {
  for (const timing of [
    {},
    { easing: 'ease-in-out', direction: 'alternate', delay: 0.5 },
    { easing: 'steps(3)', direction: 'reverse', iterations: 2 },
    {
      easing: 'cubic-bezier(0.3, -0.6, 0.7, 1.6)',
      direction: 'alternate-reverse',
      iterations: 1.5,
      delay: -0.25,
    },
  ]) {
    it(`keeps time with a CSS animation of ${JSON.stringify(timing)}`, async () => {
      const attributes = Object.entries(timing).map(([name, value]) => `${name}="${value}"`);
      const scene = await mountAnimated(
        `attribute="position" values="0 0; 8 0; 2 0" duration="2000ms" ${attributes.join(' ')}`,
        0,
      );
      const { easing = 'linear', delay = 0, ...rest } = timing;
      const keyframes = [0, 8, 2].map((x) => ({ left: `${x}px`, easing }));
      const css = scene.animate(keyframes, {
        iterations: Infinity,
        ...rest,
        duration: 2000,
        delay: delay * 1000,
        fill: 'both',
      });
      css.pause();
      for (const time of [0.1, 0.9, 1.3, 2.45, 3.7, 9.2]) {
        scene.time = time;
        css.currentTime = time * 1000;
        await scene.renderComplete;
        expect(scene.firstChild.position[0], `at ${time}`).to.be.closeTo(
          parseFloat(getComputedStyle(scene).left),
          0.01,
        );
      }
    });
  }

  it('blends colours, also into a vec3 uniform', async () => {
    expectPixel(
      await readPixels(await mountAnimated('attribute="color" values="red; 0 0 1"', 0.25)),
      32,
      32,
      [191, 0, 64],
    );
    const fragment = 'uniform vec3 u_Tint; void main() { gl_FragColor = vec4(u_Tint, 1); }';
    const scene = await mountAnimated(
      'attribute="u_Tint" values="red; blue"',
      0.25,
      shaderTags({ fragment }),
    );
    expectPixel(await readPixels(scene), 32, 32, [191, 0, 64]);
  });

  it('blends angles and the numbers in text, and switches between words', async () => {
    const at = async (name, values) =>
      (await mountAnimated(`attribute="${name}" values="${values}"`, 0.5)).firstChild[name];
    expect(await at('rotation', '0; 1turn;')).to.eql([0, 0, 180]);
    expect((await at('transform', 'rotate3d(0,0,1,0deg); rotate3d(0, 0, 1, 360deg)')).elements[0]).to.equal(
      -1,
    );
    expect(await at('vertices', '0 0, 1 0, 0 1; 0 0, -.5 0, 0 2')).to.eql([0, 0, 0.25, 0, 0, 1.5]);
    expect(await at('blend', 'normal; add')).to.equal('add');
  });

  it('gives the value back when removed', async () => {
    const scene = await mountAnimated('attribute="position" values="1 1; 2 2"', 0.5);
    expect(scene.firstChild.position).to.eql([1.5, 1.5, 0]);
    scene.querySelector('gl-animate').remove();
    await scene.renderComplete;
    expect(scene.firstChild.position).to.eql([0, 0.1, 0]);
  });

  it('gives back a colour that was set as a property', async () => {
    const scene = await mountAnimated('', 0.5);
    const animation = scene.querySelector('gl-animate');
    scene.firstChild.color = [0, 1, 0];
    Object.assign(animation, { attribute: 'color', values: ['red', 'blue'] });
    expectPixel(await readPixels(scene), 32, 32, [128, 0, 128]);
    animation.remove();
    expectPixel(await readPixels(scene), 32, 32, 'lime');
  });

  it('runs to its end, and then asks for no frames', async () => {
    const scene = await mountAnimated('attribute="opacity" values="1; 0.25" duration="50ms" iterations="1"');
    await until(() => scene.firstChild.opacity === 0.25);
    await frames(3);
    const requests = watchFrameRequests();
    await frames(3);
    expect(requests.count).to.equal(0);
  });

  it('names what is wrong', async () => {
    await mountAnimated('attribute="colour" values="red; blue"', 0);
    expectError('"colour" is not an attribute');
    await mountAnimated('attribute="position" values="0 0; 1 1 1"', 0);
    expectError('as many numbers');
    await mountAnimated('easing="bouncy"', 0);
    expectError('"bouncy" is not a CSS easing');
  });

  describe('with others on the same attribute', () => {
    const moving = (values, timing) =>
      `<gl-animate attribute="position" values="${values}" ${timing}></gl-animate>`;
    const FIRST = moving('1 0; 2 0', 'delay="1" iterations="1"');
    const SECOND = moving('5 0; 7 0', 'delay="3" duration="2" iterations="1"');
    const BRIEF = moving('9 0; 9 0', 'delay="3.5" duration=".25" iterations="1"');
    const X_AT = { 0: 1, 1.5: 1.5, 2.5: 2, 3.25: 5.25, 3.6: 9, 4: 6, 6: 7 };

    for (const [order, markup] of Object.entries({
      forwards: FIRST + SECOND + BRIEF,
      backwards: BRIEF + SECOND + FIRST,
    })) {
      it(`takes its turn by the clock, when written ${order}`, async () => {
        const markupAt = (time) =>
          mountScene(`<gl-triangle>${markup}</gl-triangle>`, `paused time="${time}"`);
        const sought = await markupAt(0);
        for (const [time, x] of Object.entries(X_AT)) {
          sought.time = time;
          await sought.renderComplete;
          for (const scene of [sought, await markupAt(time)])
            expect(scene.firstElementChild.position[0], `at ${time}`).to.be.closeTo(x, 1e-9);
        }
      });
    }

    it('yields to the later tag on a tie, and hands back when it is removed', async () => {
      const scene = await mountScene('<gl-triangle></gl-triangle>', 'paused time=".5"');
      const shape = scene.firstElementChild;
      const xAfter = async (change) => {
        change();
        await scene.renderComplete;
        return shape.position[0];
      };
      shape.position = [0.25, 0];
      expect(await xAfter(() => (shape.innerHTML = moving('2 0; 4 0', '')))).to.equal(3);
      expect(await xAfter(() => shape.insertAdjacentHTML('afterbegin', moving('6 0; 8 0', '')))).to.equal(3);
      expect(await xAfter(() => shape.lastElementChild.remove())).to.equal(7);
      expect(await xAfter(() => shape.lastElementChild.remove())).to.equal(0.25);
    });
  });
});
