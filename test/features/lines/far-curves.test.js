import { expect, expectError, expectSamePicture, mountScene, readPixels } from '../../support/index.js';
import './support.js';

const NOW = 1700000000000;

const plot = (start, attributes) =>
  mountScene(
    `<gl-camera bounds="${start} -2 ${start + 1e4} 2"></gl-camera><gl-curve ${attributes} width="3" color="white"></gl-curve>`,
    'paused time="1" clear-color="black"',
  );
const over = (start, y) => plot(start, `from="${start}" to="${start + 1e4}" y="${y}" u_start="${start}"`);
const expectAlike = async (far, near) =>
  expectSamePicture(await readPixels(far), await readPixels(near), { tolerance: 12, outliers: 4 });

describe('a curve far from zero', () => {
  // The GPU's own picture near zero is the independent answer. S runs from 0 to 10.
  for (const y of [
    '1',
    'sin(S)',
    'cos(S - time) * exp(-S / 5) - -.5',
    'tan(S)',
    'floor(S + .01) / 5 - 1',
    'sqrt(S - 5) + log(S) / 9 - pow(S / 9, 3)',
    'S < 3.1 || S >= 8.1 && !(S > 9.1) ? 1 : mod(-S, 2.1) - 1',
    'mix(-1, 1, smoothstep(2, 8, S)) * step(1.1, S) + clamp(S, 0, .5) - min(abs(S - 5), .4)',
    'atan(S - 5, 1) * sign(S - 2.1) + fract(S / 3.1) - radians(20) * PI',
    'dot(normalize(vec3(S, vec2(1)).zx), vec2(1, -1)) + distance(vec2(S, 0), vec2(5, 1)) / 9',
  ]) {
    it(`draws ${y} as it does near zero`, async () => {
      const at = (start) => over(start, y.replaceAll('S', `((t - ${start}) / 1000)`));
      await expectAlike(await at(NOW), await at(0));
    });
  }

  it('keeps the digits of an expression, and of a phase', async () => {
    const shifted = (start) => plot(start, `x="${start} + 10000 * t" y="sin(9 * t)"`);
    await expectAlike(await shifted(NOW), await shifted(0));
    const phase = (NOW / 1000) % (2 * Math.PI);
    await expectAlike(await over(NOW, 'sin(t / 1000)'), await over(0, `sin(t / 1000 + ${phase})`));
  });

  it('follows its uniforms and the clock', async () => {
    const y = 'u_gain * sin((t - u_start) / 1000 - time - u_time)';
    const scenes = [await over(NOW, y), await over(0, y)];
    for (const change of [(scene) => (scene.uniforms.u_gain = 1.5), (scene) => (scene.time = 2)]) {
      scenes.forEach(change);
      await expectAlike(...scenes);
    }
  });

  it('says what cannot be worked out there, until it is mended', async () => {
    const scene = await over(NOW, 'determinant(mat2(t))');
    expectError('<gl-curve> expression for y:', 'determinant', 'too far from zero');
    scene.lastChild.y = '1';
    await scene.renderComplete;
    expect(scene.errors).to.eql([]);
    await over(NOW, 'sin(t');
    expectError('<gl-curve> expression for y:', 'ends too soon');
  });
});
