// Opens each lesson's demo page, which loads the minified classic script.
import { expect, insert, isBlank, readPixels } from '../support/index.js';

const PAGES = [
  '01-clear-color',
  '02-point',
  '03-triangle',
  '04-draw-modes',
  '05-transforms',
  '06-animation',
  '07-varyings',
  '08-fragment-coordinates',
  '09-textures',
  '10-errors',
];

async function open(name) {
  const frame = insert('<iframe width="790" height="590"></iframe>').firstChild;
  const page = await (await fetch(`/demo/lessons/${name}.html`)).text();
  const reportToParent = `<base href="/demo/lessons/"><script>
    window.reports = [];
    console.error = console.warn = (text) => reports.push(String(text));
    onerror = (text) => reports.push(text);
  </script>`;
  frame.srcdoc = page.replace('<head>', `<head>${reportToParent}`);
  await new Promise((resolve) => (frame.onload = resolve));
  return frame.contentWindow;
}

describe('the lesson pages', () => {
  for (const name of PAGES) {
    it(`${name} draws every scene`, async () => {
      const page = await open(name);
      const scenes = page.document.querySelectorAll('gl-scene');
      expect(scenes.length).to.be.above(0);
      for (const scene of scenes) {
        await scene.renderComplete;
        const picture = await readPixels(new Blob([await scene.toBlob()]));
        if (name === '01-clear-color') expect(picture.data[3], scene.alt).to.be.above(0);
        else expect(isBlank(picture), `"${scene.alt}" is blank`).to.equal(false);
      }
      if (name === '10-errors') expect(page.reports.shift()).to.include('brightness');
      expect(page.reports.join('\n')).to.equal('');
    });
  }
});
