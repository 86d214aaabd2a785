import '../../src/entries/index.js';
import { expect, expectSamePicture, frames, mountScene, readPixels, until } from '../support/index.js';
import { counter, cover, expectCenter, sleep } from './scenes.js';

const angleOf = ({ worldMatrix: { elements } }) => (Math.atan2(elements[1], elements[0]) * 180) / Math.PI;

describe("a scene's clock", () => {
  it('gives the same picture for the same time, whatever came before', async () => {
    const markup = '<gl-rotator speed="50"><gl-triangle></gl-triangle></gl-rotator>';
    const scene = await mountScene(markup);
    scene.firstElementChild.speed = 400;
    await frames(3);
    scene.firstElementChild.speed = 50;
    Object.assign(scene, { paused: true, time: 3 });
    const expected = await readPixels(await mountScene('<gl-triangle rotation="150"></gl-triangle>'));
    expectSamePicture(await readPixels(scene), expected, { outliers: 2 });
  });

  it('shows the same after many steps as at that time afresh, in nested and tilted rotators too', async () => {
    const markup = `<gl-group position=".3 .2" rotation="10"><gl-rotator speed="-70" angle="15" axis="1 2 3" scale=".7">
        <gl-triangle color="red" position=".4 0"></gl-triangle>
        <gl-rotator speed="0" angle="40"><gl-triangle color="lime" position="-.5 .2"></gl-triangle></gl-rotator>
      </gl-rotator></gl-group>
      <gl-rotator speed="200" position="-.4 -.4"><gl-rotator speed="-90" position=".2 0">
        <gl-triangle color="blue" scale=".6"></gl-triangle></gl-rotator></gl-rotator>`;
    const scene = await mountScene(markup, 'paused');
    for (const time of [0.5, 1]) {
      await scene.step(30);
      const afresh = await mountScene(scene.innerHTML, `paused time="${time}"`);
      expectSamePicture(await readPixels(scene), await readPixels(afresh), { outliers: 2 });
      scene.querySelector('gl-triangle').setAttribute('position', '0 .3');
    }
  });

  it('never makes a rotator jump', async () => {
    const scene = await mountScene('<gl-rotator speed="60"></gl-rotator>', 'paused');
    const rotator = scene.firstElementChild;
    const angles = [];
    for (const change of [{}, { speed: -120 }, { paused: true }, { paused: false, speed: 6 }]) {
      Object.assign(rotator, change);
      await scene.step(10);
      angles.push(Math.round(angleOf(rotator)));
    }
    expect(angles).to.eql([10, -10, -10, -9]);
  });

  it('starts a rotator that stood in an idle scene from where it stood', async () => {
    const scene = await mountScene(
      '<gl-rotator speed="500" paused angle="10"><gl-triangle></gl-triangle></gl-rotator>',
    );
    await sleep(150);
    scene.firstElementChild.paused = false;
    await scene.renderComplete;
    expect(angleOf(scene.firstElementChild)).to.be.closeTo(10, 0.01);
  });

  it('turns smoothly after a week', async () => {
    const week = 7 * 24 * 3600;
    const scene = await mountScene(
      '<gl-rotator speed="360"><gl-triangle></gl-triangle></gl-rotator>',
      `paused time="${week}"`,
    );
    await scene.step(1);
    const expected = await readPixels(await mountScene('<gl-triangle rotation="6"></gl-triangle>'));
    expectSamePicture(await readPixels(scene), expected, { outliers: 2 });
  });

  it('fires gl-frame for each step, and shows what a listener changes in that frame', async () => {
    const scene = await mountScene('', 'paused');
    const times = [];
    scene.addEventListener('gl-frame', ({ detail }) => times.push(Math.round(detail.time * 60)));
    await scene.step(3);
    expect(times).to.eql([1, 2, 3]);
    scene.addEventListener('gl-frame', () => (scene.innerHTML = cover('color="red"')), { once: true });
    const { frames: before } = scene.stats;
    await scene.step(1);
    expect([scene.stats.frames - before, scene.stats.drawCalls]).to.eql([1, 1]);
  });

  it('goes on for as long as a gl-frame listener changes the scene', async () => {
    const scene = await mountScene('<gl-triangle></gl-triangle>');
    let turns = 0;
    scene.addEventListener('gl-frame', () => turns < 5 && (scene.firstElementChild.rotation = ++turns));
    scene.firstElementChild.color = 'red';
    await until(() => turns === 5);
    await frames(3);
    const { frames: drawn } = scene.stats;
    await frames(3);
    expect(scene.stats.frames).to.equal(drawn);
  });

  it('keeps to max-fps', async () => {
    const scene = await mountScene('<gl-rotator><gl-triangle></gl-triangle></gl-rotator>', 'max-fps="10"');
    const times = [];
    await frames(2);
    scene.addEventListener('gl-frame', ({ detail }) => times.push(detail.time));
    await until(() => times.length > 5);
    // A late frame may be followed by an early one, by half an interval at most.
    expect(times[5] - times[0]).to.be.above(0.44);
  });

  it('advances feedback only with the clock, and restarts it with the time', async () => {
    const scene = await mountScene(counter('count', 10), 'paused');
    await scene.step(20);
    scene.width = 40;
    scene.clearColor = 'blue';
    await expectCenter(scene, [30, 0, 0], 0);
    scene.time = 0;
    await scene.step(2);
    await expectCenter(scene, [12, 0, 0], 0);
  });
});
