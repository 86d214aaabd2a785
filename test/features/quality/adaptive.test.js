import '../../../src/entries/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import { counter, sleep } from '../../core/scenes.js';
import { allowAdaptiveQuality } from '../../support/adaptive-quality.js';
import {
  afterTest,
  expect,
  expectPixel,
  frames,
  mount,
  readPixels,
  screenshot,
  until,
  watchFrameRequests,
  watchGl,
} from '../../support/index.js';
import { watch } from '../../support/observe.js';

const WIDTH = 400;

/** Takes software WebGL a tenth of a second or more. Blue is the drawing buffer's share of the full width. */
const heavy = (time = 'iTime') => `<gl-shader u_turns="150" u_shift="0">
  uniform int u_turns; uniform float u_shift;
  void mainImage(out vec4 color, vec2 pixel) {
    vec3 p = vec3(pixel, u_shift + ${time});
    for (int i = 0; i != u_turns; i++) p += dot(sin(p), cos(p.yzx));
    color = vec4(pixel / iResolution.xy, iResolution.x / ${WIDTH}., 1) + 1e-9 * p.x;
  }</gl-shader>`;

const mountSlow = (children, attributes = '') =>
  mount(`<gl-scene width="${WIDTH}" height="300" ${attributes}>${children}</gl-scene>`);
const bufferWidth = (scene) => scene.shadowRoot.querySelector('canvas').width;
const untilSmall = (scene) => until(() => bufferWidth(scene) < 0.8 * WIDTH, 'fewer pixels');

async function drawnFrames(scene, count) {
  const end = scene.stats.frames + count;
  await until(() => scene.stats.frames >= end);
}

/** Notes, at each frame, how many earlier ones the GPU has yet to finish, by fences of the test's own. */
function watchQueue() {
  const lengths = [];
  let fences = [];
  const note = (gl) => {
    if (gl.getParameter(gl.FRAMEBUFFER_BINDING)) return;
    fences = fences.filter((fence) => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED);
    lengths.push(fences.length);
    fences.push(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
  };
  afterTest(watch(WebGL2RenderingContext.prototype, 'drawArrays', note));
  return lengths;
}

describe('a moving scene that the GPU cannot keep up with', () => {
  beforeEach(allowAdaptiveQuality);

  it('draws the same picture in fewer pixels, but is sharp in toBlob and once paused', async () => {
    const scene = await mountSlow(heavy());
    await untilSmall(scene);
    expect([scene.clientWidth, scene.clientHeight]).to.eql([WIDTH, 300]);
    const shown = await screenshot(scene);
    const [red, green, blue] = shown.data.slice(4 * (75 * WIDTH + 100));
    expect(red).to.be.closeTo(64, 4);
    expect(green).to.be.closeTo(191, 4);
    expect(blue).to.be.below(0.9 * 255);

    const taking = scene.toBlob();
    const widths = new Set();
    let picture;
    taking.then((blob) => (picture = blob));
    await until(() => widths.add(bufferWidth(scene)) && picture);
    expect([...widths], 'the widths on screen').not.to.include(WIDTH);
    picture = await readPixels(picture);
    expect(picture.width).to.equal(WIDTH);
    expectPixel(picture, 100, 75, [64, 191, 255]);

    scene.paused = true;
    await scene.renderComplete;
    expectPixel(await screenshot(scene), 100, 75, [64, 191, 255]);
    await frames(3);
    const [requests, gl] = [watchFrameRequests(), watchGl()];
    await sleep(200);
    expect([requests.count, gl.count(/^draw|^fence/)]).to.eql([0, 0]);
  });

  it('is small while edits keep coming, and sharp after the last and for a single one', async () => {
    const scene = await mountSlow(heavy('0.'));
    const { uniforms } = scene.firstElementChild;
    // With two idle cores, Firefox can keep up with the usual number.
    uniforms.u_turns = 500;
    let shift = 0;
    const dragging = setInterval(() => (uniforms.u_shift = ++shift), 10);
    afterTest(() => clearInterval(dragging));
    await untilSmall(scene);
    clearInterval(dragging);
    await until(() => bufferWidth(scene) === WIDTH, 'a sharp picture');
    uniforms.u_shift = -1;
    await scene.renderComplete;
    expect(bufferWidth(scene)).to.equal(WIDTH);
  });

  it('keeps the resolution of a 2D chart', async () => {
    const scene = await mountSlow(`<gl-camera bounds="0 0 1 1"></gl-camera><gl-axis></gl-axis>${heavy()}`);
    await until(() => scene.loop.holdsBack, 'adaptive quality');
    await drawnFrames(scene, 6);
    expect(bufferWidth(scene)).to.equal(WIDTH);
  });

  it('carries on through a lost context, and is whole once pixel-ratio is given', async () => {
    const scene = await mountSlow(heavy());
    await untilSmall(scene);
    (await loseScene(scene))();
    await drawnFrames(scene, 3);
    scene.pixelRatio = 1;
    await scene.renderComplete;
    const queue = watchQueue();
    await drawnFrames(scene, 4);
    expect(bufferWidth(scene)).to.equal(WIDTH);
    expect(Math.max(...queue), 'frames ahead in the queue').to.be.at.most(1);
  });

  it('begins feedback at full size, and keeps it there', async () => {
    const scene = await mountSlow(heavy());
    await untilSmall(scene);
    scene.insertAdjacentHTML('beforeend', counter('n', 100));
    await scene.renderComplete;
    const widths = new Set();
    scene.addEventListener('gl-frame', () => widths.add(bufferWidth(scene)));
    await drawnFrames(scene, 4);
    expect([...widths]).to.eql([WIDTH]);
    expect((await readPixels(scene)).data[0]).to.be.within(104, 130);
  });
});

describe('a scene on a page whose scripts are slow', () => {
  beforeEach(allowAdaptiveQuality);

  it('keeps all its pixels', async () => {
    const scene = await mount(
      '<gl-scene width="100" height="100"><gl-rotator><gl-triangle></gl-triangle></gl-rotator></gl-scene>',
    );
    const gl = watchGl();
    const widths = new Set();
    scene.addEventListener('gl-frame', () => {
      widths.add(bufferWidth(scene));
      for (const end = performance.now() + 100; performance.now() < end;);
    });
    await until(() => gl.count('fenceSync') > 8, 'the frames to be timed');
    expect([...widths]).to.eql([100]);
  });
});
