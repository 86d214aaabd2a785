import '../../../src/entries/index.js';
import { counter, cover, create, expectCenter, painted, sleep } from '../scenes.js';
import {
  afterTest,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  insert,
  liveContexts,
  mountScene,
  quadrants,
  readPixels,
  release,
  screenshot,
  serve,
  solid,
  toPng,
  toUrl,
  until,
  watchFrameRequests,
} from '../../support/index.js';
import { canvasOf, loseContext, loseScene } from './lose.js';

const varied = () => `
  <gl-pass id="small" width="8" height="8" clear-color="teal"><gl-triangle color="orange"></gl-triangle></gl-pass>
  <gl-texture-quad src="#small" scale="2"></gl-texture-quad>
  <gl-texture-quad src="${toUrl(quadrants())}" position=".5 .5"></gl-texture-quad>
  ${painted('uniform vec4 u_tone;', 'u_tone', 'u_tone="purple" scale=".2" position="-.7 -.7"')}`;

describe('a lost context', () => {
  it('comes back by itself, with the same picture', async () => {
    const scene = await mountScene(varied());
    const before = await screenshot(scene);
    const { frames: drawn } = scene.stats;
    (await loseScene(scene))();
    await until(() => scene.stats.frames > drawn);
    expectSamePicture(await screenshot(scene), before);
  });

  it('shows the edits made while it was lost', async () => {
    const scene = await mountScene(varied());
    const restore = await loseScene(scene);
    scene.lastElementChild.setAttribute('u_tone', 'white');
    scene.querySelector('gl-triangle').remove();
    scene.append(create('<gl-triangle color="lime" scale=".5"></gl-triangle>'));
    await frames(2);
    restore();
    const picture = await readPixels(scene);
    const markup = scene.innerHTML;
    scene.remove();
    expectSamePicture(picture, await readPixels(await mountScene(markup)));
  });

  it('can be lost while a picture loads', async () => {
    const url = await serve('slow.png', await toPng(solid('lime')), { held: true });
    const scene = insert(
      `<gl-scene><gl-texture-quad src="${url}"></gl-texture-quad></gl-scene>`,
    ).firstElementChild;
    await until(() => canvasOf(scene));
    const restore = await loseScene(scene);
    await release(url);
    await frames(3);
    restore();
    await expectCenter(scene, 'lime');
  });

  for (const call of [
    'createProgram',
    'compileShader',
    'linkProgram',
    'getActiveUniform',
    'getUniformLocation',
    'createTexture',
    'texImage2D',
    'createFramebuffer',
    'bufferData',
    'drawElements',
  ]) {
    it(`can be lost at ${call}`, async () => {
      const model = await mountScene(varied());
      const expected = await readPixels(model);
      model.remove();
      const scene = await mountScene('');
      const gl = canvasOf(scene).getContext('webgl2');
      let lost = false;
      gl[call] = (...args) => {
        delete gl[call];
        lost = true;
        loseContext(gl).then((restore) => restore());
        return gl[call](...args);
      };
      scene.innerHTML = varied();
      expectSamePicture(await readPixels(scene), expected);
      expect(lost).to.equal(true);
    });
  }

  it('is replaced if the browser does not restore it', async () => {
    const scene = await mountScene(cover('color="red"'));
    const old = canvasOf(scene);
    await loseScene(scene);
    await until(() => canvasOf(scene) && canvasOf(scene) !== old);
    expectPixel(await screenshot(scene), 32, 32, 'red');
    expect(scene.shadowRoot.querySelectorAll('canvas').length).to.equal(1);
  });

  it('comes back for all the scenes that borrow it', async () => {
    const page = insert(`<gl-scene width="20" height="20">${cover('color="red"')}</gl-scene>`.repeat(10));
    await Promise.all([...page.children].map((scene) => scene.renderComplete));
    await loseContext(liveContexts().find((gl) => !gl.canvas.isConnected));
    for (const mesh of page.querySelectorAll('gl-mesh')) mesh.color = 'blue';
    await until(() => [...page.children].every((scene) => scene.stats.frames > 1));
    for (const scene of [...page.children].slice(-3)) expectPixel(await screenshot(scene), 10, 10, 'blue');
  });

  it('starts feedback again from its first frame', async () => {
    const scene = await mountScene(counter('count', 100), 'paused');
    await scene.step(5);
    (await loseScene(scene))();
    await scene.step(2);
    await expectCenter(scene, [102, 0, 0], 0);
  });

  it('ends in the fallback and one error if it is lost again and again', async () => {
    const scene = await mountScene(
      `${cover()}<div slot="fallback" style="height: 100%; background: blue"></div>`,
    );
    const { drawArrays } = WebGL2RenderingContext.prototype;
    afterTest(() => (WebGL2RenderingContext.prototype.drawArrays = drawArrays));
    const lossTimes = [];
    WebGL2RenderingContext.prototype.drawArrays = function () {
      lossTimes.push(performance.now());
      loseContext(this).then((restore) => lossTimes.length < 5 && restore());
    };
    scene.clearColor = 'red';
    await scene.renderComplete;
    expectError('<gl-scene>', 'lost 5 times');
    expect(lossTimes[4] - lossTimes[3], 'the wait before the last try').to.be.above(800);
    expectPixel(await screenshot(scene), 32, 32, 'blue');
    const requests = watchFrameRequests();
    await sleep(300);
    expect([requests.count, lossTimes.length]).to.eql([0, 5]);
  });
});
