import { expect, frames, mountScene, shaderTags, until } from '../support/index.js';
import { expectDrawing, PLACE, RED, ROUNDING, TRANSFORM, transformedTriangle } from './lesson.js';

const expectTurned = (scene, degrees) =>
  expectDrawing(scene, transformedTriangle(`rotate(${degrees}deg)`), ROUNDING);

describe('lesson 6: animation', () => {
  for (const [how, inside] of [
    ['a shader that takes u_xformMatrix', shaderTags({ vertex: TRANSFORM, fragment: RED })],
    ['a shader that takes no matrix', shaderTags({ vertex: PLACE, fragment: RED })],
    ['no shader', ''],
  ]) {
    const triangle = `<gl-triangle color="red">${inside}</gl-triangle>`;

    it(`turns 30° a second with ${how}`, async () => {
      const scene = await mountScene(`<gl-rotator>${triangle}</gl-rotator>`, 'paused time="1.5"');
      await expectTurned(scene, 45);
      await scene.step(30);
      await expectTurned(scene, 60);
      scene.time = 7 * 24 * 3600 + 1;
      await expectTurned(scene, 30);
    });

    it(`nests rotators with ${how}`, async () => {
      const scene = await mountScene(
        `<gl-rotator speed="20" scale="0.7">
          ${triangle}
          <gl-rotator speed="-45" angle="10" position="0.9 0" scale="0.5">${triangle}</gl-rotator>
        </gl-rotator>`,
        'paused time="2"',
      );
      const outer = 'scale(0.7) rotate(40deg)';
      const inner = `${outer} translate(0.9px) scale(0.5) rotate(-80deg)`;
      await expectDrawing(scene, transformedTriangle(outer, inner), ROUNDING);
    });
  }

  const TURNING = '<gl-rotator speed="30"><gl-triangle color="red"></gl-triangle></gl-rotator>';

  it('turns by elapsed time, however few frames that took', async () => {
    const scene = await mountScene(TURNING, 'max-fps="10"');
    const seen = [];
    scene.addEventListener('gl-frame', ({ detail }) =>
      seen.push([detail.time, document.timeline.currentTime / 1000]),
    );
    await until(() => seen.length >= 5);
    scene.paused = true;
    const [[firstTime, firstWall], [lastTime, lastWall]] = [seen[1], seen[4]];
    // Counting three frames as sixtieths of a second would give 0.05 s, where at least 0.25 s have passed.
    expect(lastTime - firstTime).to.be.within(0.25, lastWall - firstWall + 0.05);
    await scene.renderComplete;
    await expectTurned(scene, 30 * scene.time);
  });

  it('does not jump when its speed changes, or when it pauses', async () => {
    const scene = await mountScene(TURNING, 'paused time="1"');
    const rotator = scene.firstElementChild;
    rotator.speed = -90;
    await expectTurned(scene, 30);
    await scene.step(60);
    await expectTurned(scene, -60);
    rotator.paused = true;
    await scene.step(60);
    await expectTurned(scene, -60);
    rotator.paused = false;
    await scene.step(20);
    await expectTurned(scene, -90);
  });

  it('turns about another axis', async () => {
    const scene = await mountScene(TURNING, 'paused time="2"');
    scene.firstElementChild.setAttribute('axis', '1 1 0');
    await expectDrawing(scene, transformedTriangle('rotate3d(1, 1, 0, 60deg)'), ROUNDING);
  });

  it('stops drawing when the rotator is removed', async () => {
    const scene = await mountScene(TURNING);
    await until(() => scene.stats.frames > 3);
    scene.replaceChildren(scene.querySelector('gl-triangle'));
    await expectTurned(scene, 0);
    await frames(2);
    const drawn = scene.stats.frames;
    await frames(5);
    expect(scene.stats.frames).to.equal(drawn);
  });
});
