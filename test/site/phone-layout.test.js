import { expect, frames, keyboard, until } from '../support/index.js';
import { openMarkup, openTab, triangle, useEmptyStorage } from './tab.js';

const PHONE = { width: 320, height: 568 };
/** What a keyboard leaves. */
const TYPING = { width: 320, height: 340 };

function expectCaretSeen(tab) {
  const { view } = tab.bench;
  const { left, top, bottom } = view.coordsAtPos(view.state.selection.main.head);
  for (const y of [top + 2, bottom - 2]) {
    const element = tab.window.document.elementFromPoint(left, y);
    expect(view.contentDOM.contains(element), `the caret is under .${element?.className}`).to.equal(true);
  }
}

describe('the editor on a phone', () => {
  useEmptyStorage();

  for (const path of ['playground.html', 'course/05-uniforms.html']) {
    it(`fits 320 px in ${path}, with lines that wrap`, async () => {
      const tab = await openTab(path, PHONE);
      await tab.window.document.fonts.ready;
      for (const box of tab.$$('html, .masthead, .tools, .bar, .cm-scroller'))
        expect(box.scrollWidth, box.className).to.be.at.most(box.clientWidth);
      const links = tab.$$('.masthead a').flatMap((link) => [...link.getClientRects()]);
      for (const [at, { left }] of links.entries()) expect(left).to.be.at.least(links[at - 1]?.right ?? 0);
      expect(links.at(-1).right).to.be.at.most(tab.$('html').clientWidth - 8);
      const rows = new Set(tab.$$('.tools .button').map(({ offsetTop }) => offsetTop));
      expect(rows.size).to.be.at.most(1);
    });
  }

  for (const size of [PHONE, TYPING]) {
    it(`keeps the caret clear of completions and errors at ${size.height} px`, async () => {
      const tab = await openMarkup(`${'\n'.repeat(40)}${triangle('red')}`, size);
      tab.focus('color="red');
      await keyboard.type('dish');
      await until(() => tab.$('.problems button'));
      await frames(2);
      expectCaretSeen(tab);
      tab.focus('</gl-triangle>');
      await keyboard.type('<gl-');
      await until(() => tab.$('.cm-completionInfo'));
      await tab.drawn();
      await frames(2);
      expectCaretSeen(tab);
    });
  }
});

describe('the editor', () => {
  useEmptyStorage();

  it('says on screen how the keyboard leaves it, and that works', async () => {
    const tab = await openMarkup(triangle('red'));
    tab.focus();
    expect(tab.$('.keys').innerText).to.equal('Esc, then Tab, leaves the editor');
    expect(tab.$('.keys').getBoundingClientRect().bottom).to.be.within(1, tab.window.innerHeight);
    await keyboard.press('Escape');
    await keyboard.press('Tab');
    expect([tab.$('.cm-content:focus'), tab.markup]).to.eql([null, triangle('red')]);
  });
});
