import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  mountScene,
  readPixels,
  shaderTags,
  takeErrors,
  watchFrameRequests,
} from '../../support/index.js';

const FIGURE = `<gl-box color="red" scale="0.4"></gl-box>
  <gl-rotator speed="45"><gl-triangle color="lime" position="0.2 0.2" scale="0.4"></gl-triangle></gl-rotator>`;
const STILL = 'paused time="1"';

/** Compares a scene with the same markup, each `<gl-use>` written out. */
async function expectSameAsWrittenOut(scene) {
  const copy = document.createElement('div');
  copy.innerHTML = scene.innerHTML;
  for (let use; (use = copy.querySelector('gl-use'));) {
    const group = document.createElement('gl-group');
    for (const { name, value } of use.attributes) group.setAttribute(name, value);
    const source = copy.querySelector(use.getAttribute('href')).cloneNode(true);
    for (const name of ['id', 'hidden']) source.removeAttribute(name);
    group.append(source);
    use.replaceWith(group);
  }
  const picture = await readPixels(scene);
  const written = await mountScene(copy.innerHTML, STILL);
  expectSamePicture(picture, await readPixels(written));
  written.remove();
}

describe('<gl-use>', () => {
  it('draws a subtree again and follows every kind of edit', async () => {
    const scene = await mountScene(
      `<gl-use href="#a" position="0.9 0.3" rotation="20"></gl-use><gl-group id="a" position="-0.5 0">${FIGURE}</gl-group>`,
      STILL,
    );
    const $ = (selector) => scene.querySelector(selector);
    const edits = [
      () => {},
      () => $('gl-box').setAttribute('color', 'blue'),
      () => $('gl-box').setAttribute('opacity', '0.5'),
      () => $('gl-box').setAttribute('position', '0 -0.3'),
      () => $('gl-box').setAttribute('width', '2'),
      () => $('gl-rotator').setAttribute('angle', '90'),
      () => $('#a').insertAdjacentHTML('afterbegin', '<gl-circle color="gold" scale="0.5"></gl-circle>'),
      () => $('#a').append($('gl-circle')),
      () => $('gl-triangle').toggleAttribute('hidden'),
      () =>
        $('gl-box').setAttribute(
          'fragment-shader',
          'uniform float u_g; void main() { gl_FragColor = vec4(1, u_g, 1, 1); }',
        ),
      () => $('gl-box').setAttribute('u_g', '0.3'),
      () => $('gl-box').setAttribute('u_g', '0.9'),
      () => $('#a').toggleAttribute('hidden'),
      () => $('gl-circle').remove(),
      () => ($('#a').outerHTML = '<gl-torus id="a" color="teal"></gl-torus>'),
    ];
    for (const edit of edits) {
      edit();
      await expectSameAsWrittenOut(scene);
    }
  });

  it('nests, and follows a change of href inside its source', async () => {
    const scene = await mountScene(
      `<gl-group hidden><gl-group id="a">${FIGURE}</gl-group><gl-circle id="c" scale="0.3"></gl-circle>
        <gl-group id="b"><gl-use href="#a" position="-0.5 0"></gl-use><gl-use href="#a" position="0.4 0"></gl-use></gl-group>
      </gl-group>
      <gl-use href="#b" position="0 0.5"></gl-use><gl-use href="#b" position="0 -0.5"></gl-use>`,
      STILL,
    );
    await expectSameAsWrittenOut(scene);
    expect(scene.stats.drawCalls).to.equal(1);
    scene.querySelector('gl-use').setAttribute('href', '#c');
    await expectSameAsWrittenOut(scene);
  });

  it('hands its own shader to the copy alone', async () => {
    const fragment = shaderTags({ fragment: 'void main() { gl_FragColor = vec4(0, 0, 1, 1); }' });
    const picture = await readPixels(
      await mountScene(
        `<gl-plane id="a" color="red" position="-0.5 0"></gl-plane><gl-use href="#a" position="1 0">${fragment}</gl-use>`,
      ),
    );
    expectPixel(picture, 16, 32, 'red');
    expectPixel(picture, 48, 32, 'blue');
  });

  it('takes lights, but not the camera, into a pass', async () => {
    const scene = await mountScene(`
      <gl-group id="a" hidden><gl-camera position="0 0 -3"></gl-camera><gl-light position="0 0 1" color="red"></gl-light><gl-plane color="white" roughness="1"></gl-plane></gl-group>
      <gl-pass id="p"><gl-camera></gl-camera><gl-use href="#a"></gl-use></gl-pass>
      <gl-texture-quad src="#p" scale="2"></gl-texture-quad>`);
    expectPixel(await readPixels(scene), 32, 32, [252, 0, 0], 2);
  });

  it('asks for no frames once the only shown copy of a rotator is gone', async () => {
    const scene = await mountScene(`<gl-group id="a" hidden>${FIGURE}</gl-group><gl-use href="#a"></gl-use>`);
    const before = scene.stats.frames;
    await frames(3);
    expect(scene.stats.frames).to.be.above(before);
    scene.lastElementChild.remove();
    await scene.renderComplete;
    await frames(3);
    const requests = watchFrameRequests();
    await frames(3);
    expect(requests.count).to.equal(0);
  });

  it('names a missing id, and draws once it appears', async () => {
    const scene = await mountScene('<gl-use href="#late"></gl-use>');
    expectError('<gl-use> href', '#late');
    scene.insertAdjacentHTML('beforeend', '<gl-plane id="late" color="red" hidden></gl-plane>');
    expectPixel(await readPixels(scene), 32, 32, 'red');
  });

  it('refuses what is not a tag of a scene', async () => {
    await mountScene('<p id="a"></p><gl-use href="#a"></gl-use>');
    expectError('<p id="a"> is not a shape or group');
  });

  it('refuses a cycle, draws the rest, and recovers when it is broken', async () => {
    const scene = await mountScene(`
      <gl-group id="a"><gl-plane color="red" position="-0.5 0"></gl-plane><gl-use id="back" href="#b"></gl-use></gl-group>
      <gl-group id="b"><gl-use href="#a" position="1 0"></gl-use></gl-group>`);
    const errors = takeErrors();
    expect(errors).to.have.length(2);
    for (const { message } of errors) expect(message).to.include('would draw itself');
    expect(countPixels(await readPixels(scene))).to.equal(32 * 32);
    scene.querySelector('#back').remove();
    expectPixel(await readPixels(scene), 48, 32, 'red');
  });

  it('refuses a fan-out of a billion', async () => {
    const level = (i) =>
      `<gl-group id="n${i + 1}" hidden>${`<gl-use href="#n${i}"></gl-use>`.repeat(2)}</gl-group>`;
    const levels = Array.from({ length: 30 }, (_, i) => level(i)).join('');
    const scene = await mountScene(
      `<gl-plane id="n0" color="red"></gl-plane>${levels}<gl-use id="top" href="#n30"></gl-use>`,
    );
    expect(takeErrors().find(({ target }) => target.id === 'top').message).to.match(/\d+ copies/);
    expectPixel(await readPixels(scene), 32, 32, 'red');
  });
});
