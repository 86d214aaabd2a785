// Opens every demo page, which loads the minified classic script, in each browser.
import { expect, insert, isBlank, readPixels, until } from '../support/index.js';

const pages = await (await fetch('/demo-pages.json')).json();

/** Opens a page in a frame, and returns its window. `reports` holds what it has logged or thrown. */
async function open(path) {
  const frame = insert('<iframe width="790" height="590"></iframe>').firstChild;
  const html = await (await fetch(`/demo/${path}`)).text();
  const prepare = `<base href="/demo/${path}"><script>
    window.reports = [];
    console.error = console.warn = onerror = (text) => reports.push(String(text));
    onunhandledrejection = ({ reason }) => reports.push(String(reason));
    window.contexts = new Set();
    for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
      const { getContext } = prototype;
      prototype.getContext = function (...args) {
        const context = getContext.apply(this, args);
        if (context instanceof WebGL2RenderingContext) contexts.add(context);
        return context;
      };
    }
  </script>`;
  // Moving scenes would keep software WebGL busy, so each is paused, and the test steps it.
  frame.srcdoc = html.replace('<head>', `<head>${prepare}`).replace(/<gl-scene(?=[\s>])/g, '$& paused');
  await new Promise((resolve) => (frame.onload = resolve));
  return frame.contentWindow;
}

describe('the demo page', () => {
  it('list has examples and lessons', () => {
    expect(pages).to.include.members(['examples/hero.html', 'lessons/01-clear-color.html']);
  });

  for (const path of pages) {
    it(`${path} draws every scene`, async () => {
      const page = await open(path);
      await until(() => page.document.querySelector('gl-scene'));
      for (const scene of page.document.querySelectorAll('gl-scene')) {
        await scene.renderComplete;
        await scene.step(2);
        const picture = await readPixels(new Blob([await scene.toBlob()]));
        if (path.includes('clear-color')) expect(picture.data[3], scene.alt).to.be.above(0);
        else expect(isBlank(picture), `"${scene.alt}" is blank`).to.equal(false);
      }
      if (path.includes('errors')) expect(page.reports.shift()).to.include('brightness');
      expect(page.reports.join('\n')).to.equal('');
      for (const gl of page.contexts)
        expect(gl.isContextLost() ? 0 : gl.getError(), 'WebGL error').to.equal(0);
    });
  }
});
