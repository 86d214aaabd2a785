// Every other test trusts these helpers, so they must be able to fail.
import { takeStrays } from './messages.js';
import { takeGlErrors } from './observe.js';
import {
  collectGarbage,
  crossOrigin,
  emulateMedia,
  expect,
  expectPixel,
  expectSamePicture,
  frames,
  insert,
  itWith,
  keyboard,
  missingUrl,
  mouse,
  plainWebGl,
  quadrants,
  release,
  requestCount,
  screenshot,
  serve,
  setViewport,
  solid,
  speckles,
  toCanvas,
  touch,
  until,
  watchFrameRequests,
  watchGl,
} from './index.js';

describe('test support', () => {
  it('tells pictures apart, and refuses a blank expectation', () => {
    expectSamePicture(speckles(), speckles());
    expect(() => expectSamePicture(speckles(8, 8, 2), speckles())).to.throw('64 pixels differ');
    expect(() => expectSamePicture(solid('red'), solid('red'))).to.throw('one colour');
    expect(() => expectPixel(quadrants(), 0, 0, 'lime')).to.throw('255,0,0,255');
  });

  it('draws a reference picture upright', async () => {
    const picture = await plainWebGl((gl, { program, buffer, texture }) => {
      program(
        'attribute vec2 p; varying vec2 uv; void main() { uv = p * .5 + .5; gl_Position = vec4(p, 0, 1); }',
        'precision highp float; varying vec2 uv; uniform sampler2D s; void main() { gl_FragColor = texture2D(s, uv); }',
      );
      buffer([-1, -1, 3, -1, -1, 3], { p: 2 });
      texture('s', quadrants(), { magFilter: 'NEAREST' });
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
    expectSamePicture(picture, quadrants(64));
  });

  it('notices console messages, WebGL calls and errors, and frame requests', async () => {
    const gl = document.createElement('canvas').getContext('webgl2');
    const [watched, requests] = [watchGl(), watchFrameRequests()];
    gl.enable(0);
    console.warn('stray');
    requestAnimationFrame(() => {});
    await frames(2);
    expect(takeGlErrors()).to.eql(['WebGL error: INVALID_ENUM']);
    expect(takeStrays()).to.eql(['console.warn: stray']);
    expect(watched.calls).to.eql([{ name: 'enable', args: [0] }]);
    expect(requests.count).to.equal(1);
  });

  it('serves held, missing and cross-origin files', async () => {
    const url = await serve('a.txt', 'late', { held: true });
    let text;
    fetch(url).then(async (response) => (text = await response.text()));
    await until(() => requestCount(url));
    expect(text).to.equal(undefined);
    await release(url);
    await until(() => text === 'late');
    expect((await fetch(missingUrl('a.png'))).status).to.equal(404);
    expect(await fetch(crossOrigin(url)).catch((error) => error)).to.be.instanceOf(TypeError);
    expect((await fetch(crossOrigin(await serve('b.txt', '', { cors: true })))).ok).to.equal(true);
  });

  it('sends real input', async () => {
    const input = insert('<input style="margin: 20px; border: 0; touch-action: none">').firstChild;
    const seen = [];
    input.onpointerdown = (event) => seen.push(`${event.isTrusted} ${event.pointerType} ${event.offsetX}`);
    await mouse.click(input, 7, 5);
    await keyboard.type('gl');
    expect(seen).to.eql(['true mouse 7']);
    expect(input.value).to.equal('gl');
    expect(document.hasFocus()).to.equal(true);
  });

  it('turns the wheel by the same amount twice', async () => {
    const box = insert('<div style="height: 50px"></div>').firstChild;
    const seen = [];
    box.onwheel = (event) => seen.push(event.deltaY);
    for (const deltaY of [40, 40, -120]) await mouse.wheel(box, 5, 5, deltaY);
    expect(seen).to.eql([40, 40, -120]);
  });

  itWith('touch')('sends real touches', async () => {
    const input = insert('<input style="margin: 20px; border: 0; touch-action: none">').firstChild;
    const seen = [];
    input.onpointerdown = (event) => seen.push(`${event.isTrusted} ${event.pointerType} ${event.offsetX}`);
    await touch.start(input, 9, 5);
    await touch.start(input, 60, 5, 1);
    await touch.end(1);
    await touch.end();
    await until(() => seen.length === 2);
    expect(seen).to.eql(['true touch 9', 'true touch 60']);
  });

  it('takes screenshots, and changes the pixel ratio', async () => {
    const canvas = insert('').appendChild(toCanvas(quadrants()));
    expectSamePicture(await screenshot(canvas), quadrants());
    await setViewport({ pixelRatio: 2 });
    expect([innerWidth, innerHeight, devicePixelRatio]).to.eql([800, 600, 2]);
  });

  itWith('emulateMedia')('emulates media', async () => {
    await emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
    expect(matchMedia('(prefers-color-scheme: dark) and (prefers-reduced-motion)').matches).to.equal(true);
  });

  itWith('collectGarbage')('collects garbage', async () => {
    const reference = new WeakRef(document.createElement('div'));
    await frames();
    await collectGarbage();
    expect(reference.deref()).to.equal(undefined);
  });
});
