import { expect, expectPixel, insert, until } from '../support/index.js';
import { openExport } from '../features/export/support.js';
import { openMarkup, openTab, triangle, useEmptyStorage } from './tab.js';

describe('the plain WebGL of a lesson', () => {
  useEmptyStorage();

  it('follows what the learner types, and shows the line that changed', async () => {
    const tab = await openTab('course/02-triangles.html');
    const code = tab.$('.webgl pre');
    code.scrollIntoView();
    await until(() => code.textContent.includes('gl.drawArrays(gl.TRIANGLES, 0, 6);'));
    tab.replace('mode="triangles"', 'mode="triangle-fan"');
    await until(() => code.textContent.includes('gl.drawArrays(gl.TRIANGLE_FAN, 0, 6);'));
    const line = tab.$$('.webgl .changed').find((each) => each.textContent.includes('gl.TRIANGLE_FAN'));
    expect(line.offsetTop - code.scrollTop).to.be.within(0, code.clientHeight);
  });

  it('keeps markup in a shader as text, and says when there is no scene', async () => {
    const tab = await openTab('course/04-shaders.html');
    const code = tab.$('.webgl pre');
    code.scrollIntoView();
    tab.replace('void main', '/* <img src=x> */ void main');
    await until(() => code.textContent.includes('<img src=x>'));
    expect(code.querySelector('img')).to.equal(null);
    tab.replace(tab.markup, '<p>Nothing</p>');
    await until(() => tab.texts('.webgl summary')[0].includes('There is no <gl-scene>'));
  });
});

describe('the WebGL in the playground', () => {
  useEmptyStorage();

  it('downloads as a page that needs no library', async () => {
    const tab = await openMarkup(triangle('teal'));
    const html = await (await tab.download('#webgl')).text();
    expect(html.length).to.be.below(4000);
    const page = await openExport(html);
    const picture = await page.picture();
    expectPixel(picture, picture.width / 2, picture.height / 2, 'teal');
    page.close();
  });

  it('goes into the HTML download of markup that has an inspector', async () => {
    const tab = await openMarkup(`${triangle('teal')}<gl-inspector></gl-inspector>`);
    const frame = insert('<iframe></iframe>').firstChild;
    frame.srcdoc = await (await tab.download('#html')).text();
    await until(() =>
      frame.contentDocument.querySelector('gl-inspector')?.shadowRoot?.querySelector('.line'),
    );
  });

  it('has an inspector under the scene, which outlasts edits and restarts', async () => {
    const tab = await openMarkup(triangle('red'));
    const expectOpen = async (color) => {
      await tab.expectColor(color, 0.5, 0.2);
      // The inspector's title bar.
      await tab.expectColor('#f4f5f8', 0.5, 0.365, 4);
    };
    tab.$('#inspect').click();
    await expectOpen('red');
    tab.replace('red', 'lime');
    await expectOpen('lime');
    tab.$('#restart').click();
    await expectOpen('lime');
    tab.$('#inspect').click();
    await tab.expectColor('lime');
  });
});
