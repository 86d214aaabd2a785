import '../../src/entries/index.js';
import { expect, expectPixel, mountScene, readPixels, solid, toUrl } from '../support/index.js';

describe('a scene of a few tags', () => {
  it('draws a turned triangle and a picture under a shader of the author', async () => {
    const scene = await mountScene(
      `<gl-rotator speed="30"><gl-triangle colors="red, red, red"></gl-triangle></gl-rotator>
      <gl-texture-quad src="${await toUrl(solid('blue'))}" position="0.6 0.6" scale="0.5" u_amount="0.2">
        <script slot="fragment" type="x-shader/x-fragment">
          uniform sampler2D u_Sampler;
          uniform float u_amount;
          varying vec2 v_TexCoord;
          void main() { gl_FragColor = texture2D(u_Sampler, v_TexCoord) + vec4(u_amount, 0, 0, 0); }
        </script>
      </gl-texture-quad>`,
      'clear-color="black" paused time="6"',
    );
    const picture = await readPixels(scene);
    expectPixel(picture, 20, 18, 'red');
    expectPixel(picture, 20, 46, 'black');
    expectPixel(picture, 51, 12, 'rgb(51 0 255)');
    expect(scene.stats.drawCalls).to.equal(2);
  });
});
