import {
  expect,
  expectPixel,
  frames,
  itWith,
  keyboard,
  liveContexts,
  mouse,
  pixelAt,
  solid,
  touch,
  toUrl,
  until,
  watchFrameRequests,
} from '../../support/index.js';
import { insertBox, look, SWAP } from './support.js';

const [RED, BLUE] = [[255, 0, 0], [0, 0, 255]]; // prettier-ignore

function insertEffect(src = SWAP) {
  const image = `<img src="${toUrl(solid('red', 40))}" width="40" height="40" alt="" style="display: block">`;
  return insertBox(`<a href="#" onclick="return false" style="display: block; width: 40px; outline: 0">
    <gl-effect run="hover" src="${src}">${image}</gl-effect></a>`);
}

const untilColor = (box, color) =>
  until(async () => `${pixelAt(await look(box), 20, 20).slice(0, 3)}` === `${color}`, `${color}`);

async function expectRest() {
  const requests = watchFrameRequests();
  await until(async () => {
    requests.count = 0;
    await frames(5);
    return !requests.count;
  }, 'the frames to stop');
}

describe('<gl-effect run="hover">', () => {
  it('has no context and no frames until it is hovered', async () => {
    const before = liveContexts().length;
    const box = insertEffect();
    await expectRest();
    expectPixel(await look(box), 20, 20, 'red');
    expect(box.querySelector('gl-effect').stats.frames).to.equal(0);
    expect(liveContexts().length).to.be.at.most(before);
  });

  it('fades a shader in and out, and then rests even if the shader moves', async () => {
    const box = insertEffect(
      SWAP.replace('void', 'uniform float time; void').replace('c.bgra', 'c.bgra + time * 1e-9'),
    );
    await mouse.move(box, 20, 20);
    await untilColor(box, BLUE);
    await mouse.move(box, 150, 80);
    await untilColor(box, RED);
    await expectRest();
  });

  it('eases the hover uniform, and gives the place of the pointer at once', async () => {
    const box = insertEffect(
      'uniform float hover; uniform vec2 mouse; void main() { gl_FragColor = vec4(mouse, hover, 1); }',
    );
    const effect = box.querySelector('gl-effect');
    const levels = [];
    effect.addEventListener('gl-frame', () =>
      queueMicrotask(() => {
        const gl = effect.shadowRoot.querySelector('canvas').getContext('webgl2');
        const pixel = new Uint8Array(4);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        levels.push(pixel[2]);
      }),
    );
    await mouse.move(box, 10, 10);
    await until(() => levels.includes(255));
    expect(
      levels.some((level) => level > 0 && level < 255),
      `${levels}`,
    ).to.equal(true);
    expectPixel(await look(box), 20, 20, [64, 191, 255], 5);
  });

  it('runs while the link around it has the focus', async () => {
    const box = insertEffect();
    await frames();
    box.querySelector('a').focus();
    await untilColor(box, BLUE);
    box.insertAdjacentHTML('afterend', '<input>');
    await keyboard.press('Tab');
    await untilColor(box, RED);
  });

  it('is not held by the focus that a click leaves', async () => {
    const box = insertEffect();
    await mouse.click(box, 20, 20);
    await untilColor(box, BLUE);
    await mouse.move(box, 150, 80);
    await untilColor(box, RED);
  });

  itWith('touch')('runs while a finger is on it', async () => {
    const box = insertEffect();
    await touch.start(box, 20, 20);
    await untilColor(box, BLUE);
    await touch.end();
    await untilColor(box, RED);
  });

  it('changes to always and back', async () => {
    const box = insertEffect();
    const effect = box.querySelector('gl-effect');
    effect.run = 'always';
    await untilColor(box, BLUE);
    effect.run = 'hover';
    await untilColor(box, RED);
  });
});
