import '../../src/entries/index.js';
import { countPixels, expect, expectPixel, mount, readPixels, until, watchGl } from '../support/index.js';
import { create } from './scenes.js';

const COMPLETION_STATUS = 0x91b1;
const BACKDROP = '<gl-shader>void main() { gl_FragColor = vec4(0, 0, 1, 1); }</gl-shader>';
const smooths = (scene) =>
  scene.shadowRoot.querySelector('canvas').getContext('webgl2').getContextAttributes().antialias;

const show = (children) => mount(`<gl-scene width="64" height="64" pixel-ratio="1">${children}</gl-scene>`);

describe('antialiasing', () => {
  it('is spared under a shader that covers the scene, and comes with the first edge', async () => {
    const scene = await show(BACKDROP);
    expect(smooths(scene)).to.equal(false);
    scene.append(create('<gl-triangle color="red"></gl-triangle>'));
    const picture = await readPixels(scene);
    expect(countPixels(picture, ([red]) => red > 30 && red < 225)).to.be.above(20);
    expectPixel(picture, 1, 1, 'blue');
  });

  it('draws the shader in the very frame that changes the context', async () => {
    const scene = await show(BACKDROP);
    const { frames } = scene.stats;
    const gl = watchGl();
    scene.append(create('<gl-triangle></gl-triangle>'));
    await until(() => scene.stats.frames > frames);
    const calls = gl.named(/^(clear$|draw)/).map(({ name }) => name.slice(0, 4));
    expect(calls.slice(0, 3)).to.eql(['clea', 'draw', 'draw']);
    // A slower driver would answer no.
    expect(gl.named('getProgramParameter').map(({ args }) => args[1])).not.to.include(COMPLETION_STATUS);
  });

  it('is there from the start where shapes are to be expected', async () => {
    expect(smooths(await show(''))).to.equal(true);
    expect(smooths(await show(`${BACKDROP}<gl-group></gl-group>`))).to.equal(true);
  });
});
