// The built scripts split these features into files in their own ways, which the tests of the source never load.
import { decode } from '../features/recording/decode.js';
import { exportOf, image, input, serveJson, tab } from '../features/shadertoy/exports.js';
import { expect, expectPixel, serve, until } from '../support/index.js';
import { openPage, pictureOf, scene, SCRIPTS } from './pages.js';

const shader = (code, children = '') => `<gl-shader>${children}${code}</gl-shader>`;

for (const [name, script] of Object.entries(SCRIPTS))
  describe(`a page with ${name}`, () => {
    it('draws a Shadertoy export, and explains a file that is not one', async () => {
      const toy = await serveJson(
        exportOf(
          tab('Image', image('texture(iChannel0, uv).bgra'), [input(0, 'buffer', 'A')]),
          tab('Buffer A', image('vec4(1, 0, 0, 1)')),
        ),
      );
      const page = await openPage(scene(`<gl-shader src="${toy}"></gl-shader>`), script);
      expectPixel(await pictureOf(page.scene), 32, 32, 'blue');
      expect(page.messages).to.eql([]);
      page.scene.firstChild.src = await serve('other.json', '{"a":1}', { type: 'application/json' });
      await page.scene.renderComplete;
      expect(page.scene.errors.map(({ message }) => message).join()).to.include('not a Shadertoy export');
    });

    it('has iCh0, st_assert, sound and a volume of noise', async () => {
      const code = `void mainImage(out vec4 c, vec2 p) {
        st_assert(p.x > 8., 1);
        c = vec4(iCh0.size.z / 255., 0, texture(iChannel1, vec2(.5, .75)).r, 1);
      }`;
      const textures = '<gl-texture noise depth="20"></gl-texture><gl-texture src="#song"></gl-texture>';
      const page = await openPage(`<audio id="song"></audio>${scene(shader(code, textures))}`, script);
      const picture = await pictureOf(page.scene);
      expectPixel(picture, 4, 32, 'lime');
      expectPixel(picture, 32, 32, [20, 0, 128], 0);
      expect(page.messages).to.eql([]);
    });

    it('records a video', async () => {
      const page = await openPage(scene(shader(image('vec4(iTime - 1., 1, 0, 1)'))), script);
      const blob = await page.scene.record({ duration: 1, fps: 2 });
      const video = await decode(new Blob([await blob.arrayBuffer()], { type: blob.type }), 2);
      expectPixel(await video.frame(1), 32, 32, [128, 255, 0], 12);
      expect(page.messages).to.eql([]);
    });

    it('draws a slow shader in fewer pixels while it moves', async () => {
      const code = `uniform int u_turns; void mainImage(out vec4 c, vec2 p) {
        c = vec4(p, iTime, 1);
        for (int i = 0; i != u_turns; i++) c += dot(sin(c), cos(c.yzwx));
      }`;
      const markup = `<gl-scene width="300" height="150" u_turns="400">${shader(code)}</gl-scene>`;
      const page = await openPage(markup, script);
      await page.scene.renderComplete;
      await until(() => page.scene.shadowRoot.querySelector('canvas').width < 240, 'fewer pixels');
      expect((await pictureOf(page.scene)).width).to.equal(300);
      expect(page.messages).to.eql([]);
    });
  });
