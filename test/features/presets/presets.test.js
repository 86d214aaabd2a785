import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectSamePicture,
  isBlank,
  makePicture,
  mountScene,
  pixelAt,
  readPixels,
} from '../../support/index.js';

const BACKGROUNDS =
  'aurora caustics cells contours dots mesh-gradient metaballs rays silk smoke stars waves'.split(' ');
const EFFECTS =
  'bloom blur displacement dither glass glitch grain halftone pixelate rgb-shift ripple vignette'.split(' ');

const CHECKS = `<gl-shader>void main() {
  vec2 p = gl_FragCoord.xy;
  gl_FragColor = vec4(p / 64., mod(floor(p.x / 7.) + floor(p.y / 7.), 2.), 1);
}</gl-shader>`;

const differing = (a, b) =>
  countPixels(a, (pixel, x, y) => pixelAt(b, x, y).some((part, at) => Math.abs(part - pixel[at]) > 3));

describe('presets', () => {
  it('are listed in the error for a wrong name', async () => {
    await mountScene('<gl-shader preset="bloom"></gl-shader>');
    expectError('<gl-shader', ...BACKGROUNDS);
    await mountScene('<gl-filter preset="aurora"></gl-filter>');
    expectError('<gl-filter', ...EFFECTS);
  });

  for (const name of BACKGROUNDS) {
    it(`${name} fills the scene, moves, and takes CSS colours`, async () => {
      const scene = await mountScene(
        `<gl-shader preset="${name}"></gl-shader>`,
        'paused style="--brand: #800"',
      );
      const first = await readPixels(scene);
      expect(isBlank(first)).to.equal(false);
      expect(countPixels(first, ([, , , alpha]) => alpha === 255)).to.equal(64 * 64);
      scene.time = 5;
      expect(differing(await readPixels(scene), first)).to.be.above(200);
      scene.firstChild.setAttribute('u_colors', 'black, var(--brand), rgb(255 0 0)');
      const red = await readPixels(scene);
      expect(countPixels(red, ([r, g, b]) => r + 1 >= g && Math.abs(g - b) < 3)).to.equal(64 * 64);
      expect(countPixels(red, ([r, g]) => r > g + 30)).to.be.above(100);
    });
  }

  for (const name of EFFECTS) {
    it(`${name} changes a picture, and keeps it opaque`, async () => {
      const scene = await mountScene(CHECKS, 'paused time="1"');
      const plain = await readPixels(scene);
      scene.insertAdjacentHTML('beforeend', `<gl-filter preset="${name}"></gl-filter>`);
      const picture = await readPixels(scene);
      expect(differing(picture, plain)).to.be.above(400);
      expect(isBlank(picture)).to.equal(false);
      expect(countPixels(picture, ([, , , alpha]) => alpha === 255)).to.equal(64 * 64);
      scene.firstChild.remove();
      expect(countPixels(await readPixels(scene)), 'pixels drawn over nothing').to.equal(0);
    });
  }

  it('shows no bands in a faint gradient', async () => {
    const picture = await readPixels(
      await mountScene(
        '<gl-shader preset="mesh-gradient" u_colors="#202020, #242424"></gl-shader>',
        'paused',
      ),
    );
    // In bands, a pixel would differ from its neighbour only along four lines.
    const steps = countPixels(picture, ([red], x, y) => x > 0 && red !== pixelAt(picture, x - 1, y)[0]);
    expect(steps).to.be.above(64 * 64 * 0.15);
  });

  it('pixelate gives each tile the mean of what it covers', async () => {
    const ramp = '<gl-shader>void main() { gl_FragColor = vec4(gl_FragCoord.x / 64., 0, 0, 1); }</gl-shader>';
    const picture = await readPixels(
      await mountScene(`${ramp}<gl-filter preset="pixelate" u_size="16"></gl-filter>`),
    );
    expectSamePicture(
      picture,
      makePicture(64, 64, (x) => [((x >> 4) + 0.5) * 63.75, 0, 0]),
      { tolerance: 1 },
    );
  });

  it('takes a name as people type it', async () => {
    const draw = async (name) =>
      readPixels(await mountScene(`<gl-shader preset="${name}"></gl-shader>`, 'paused'));
    expectSamePicture(await draw(' Mesh-Gradient '), await draw('mesh-gradient'));
  });
});
