// The export and the inspector are files of their own beside each built script.
import { expect, until } from '../support/index.js';
import { openPage, scene, SCRIPTS } from './pages.js';

const TRIANGLE = scene('<gl-triangle color="red"></gl-triangle>').replace('<gl-scene', '<gl-scene id="s"');

for (const [name, script] of Object.entries(SCRIPTS))
  describe(`a page with ${name}`, () => {
    it('exports plain WebGL, which the inspector offers as a download', async () => {
      const { page, view, messages, ...rest } = await openPage(
        `${TRIANGLE}<gl-inspector for="s"></gl-inspector>`,
        script,
      );
      const html = await rest.scene.toWebGL();
      expect(html).to.include('gl.drawArrays(gl.TRIANGLES, 0, 3)').and.not.to.include('<script src');

      const button = () => page.querySelector('gl-inspector').shadowRoot?.querySelector('[part=download]');
      let url;
      view.HTMLAnchorElement.prototype.click = function () {
        url = this.href;
      };
      await until(button);
      button().click();
      await until(() => url);
      expect(await (await fetch(url)).text()).to.equal(html);
      expect(messages).to.eql([]);
    });
  });
