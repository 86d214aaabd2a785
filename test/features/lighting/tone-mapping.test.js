import '../../../src/entries/index.js';
import { expect, expectPixel, mountScene, pixelAt, readPixels } from '../../support/index.js';
import { CAMERA, linear, toByte } from './reference.js';

/** Khronos PBR Neutral, as its specification gives it. */
function neutral(color) {
  const least = Math.min(...color);
  const offset = least < 0.08 ? least - 6.25 * least * least : 0.04;
  const lowered = color.map((part) => part - offset);
  const peak = Math.max(...lowered);
  if (peak < 0.76) return lowered;
  const shown = 1 - 0.24 ** 2 / (peak + 0.24 - 0.76);
  const whitening = 1 - 1 / (0.15 * (peak - shown) + 1);
  return lowered.map((part) => ((part * shown) / peak) * (1 - whitening) + shown * whitening);
}

const GLOW = [255, 140, 40];
const glowing = (intensity, color = GLOW) =>
  `${CAMERA}<gl-light intensity="0"></gl-light><gl-plane emissive="rgb(${color})" emissive-intensity="${intensity}"></gl-plane>`;
const times = (factor) => GLOW.map((part) => linear(part) * factor);

describe('tone mapping', () => {
  it('is neutral by default, follows exposure, and leaves unlit colours alone', async () => {
    const scene = await mountScene(`${glowing(2)}<gl-plane unlit color="#3a7bd5" position="1 1"></gl-plane>`);
    scene.removeAttribute('tone-mapping');
    for (const exposure of [1, 0.1, 0.4, 5]) {
      scene.exposure = exposure;
      const picture = await readPixels(scene);
      expectPixel(picture, 32, 32, neutral(times(2 * exposure)).map(toByte));
      expectPixel(picture, 60, 4, '#3a7bd5', 0);
    }
  });

  it('has curves that keep greys grey, rise steadily and reach white', async () => {
    const scene = await mountScene(glowing(1, [255, 255, 255]));
    for (const [curve, middle] of [
      ['aces', 127],
      ['agx', 128],
    ]) {
      // prettier-ignore
      scene.toneMapping = curve;
      const levels = [];
      for (const exposure of [0, 0.02, 0.18, 1, 4, 100]) {
        scene.exposure = exposure;
        const picture = await readPixels(scene);
        const [level] = pixelAt(picture, 32, 32);
        expectPixel(picture, 32, 32, [level, level, level]);
        expect(level).to.be.above(levels.at(-1) ?? -1);
        levels.push(level);
      }
      expect(levels[0]).to.equal(0);
      expect(levels[2]).to.be.closeTo(middle, 3);
      expect(levels[5]).to.be.above(252);
    }
  });

  it('follows the scene in a pass, and keeps the light above 1 in one of floats', async () => {
    const scene = await mountScene(`<gl-pass id="p" type="half-float">${glowing(4)}</gl-pass>
      <gl-texture-quad src="#p" scale="2" color="0.5 0.5 0.5"></gl-texture-quad>`);
    const halved = (light) => light.map((part) => 127.5 * (1.055 * part ** (1 / 2.4) - 0.055));
    expectPixel(await readPixels(scene), 32, 32, halved(times(4)));
    scene.exposure = 0.5;
    expectPixel(await readPixels(scene), 32, 32, halved(times(2)));
    scene.toneMapping = 'neutral';
    const light = times(2);
    expectPixel(
      await readPixels(scene),
      32,
      32,
      halved(neutral(light).map((part, i) => part + Math.max(light[i] - 1, 0))),
    );
  });
});
