import { expect, until } from '../support/index.js';
import { openMarkup, openTab, triangle, useEmptyStorage } from './tab.js';

const PAINT = "document.querySelector('gl-triangle').color = 'blue';";

describe('a script in the playground', () => {
  useEmptyStorage();

  it('that loops for ever is stopped on its line, and runs again after Restart', async () => {
    const tab = await openMarkup(
      `${triangle('red')}\n<script>\nsetInterval(() => { for (;;); });\nwhile (true) try { do {} while (1) } catch {}\n</script>`,
    );
    await until(() => /^Line 6 .*A loop ran for more than 3 seconds/.test(tab.texts('.problems button')));
    tab.replace(/<script>[^]*/.exec(tab.markup)[0], `<script>${PAINT}</script>`);
    tab.$('#restart').click();
    await tab.expectColor('blue');
    expect(tab.texts('.problems button')).to.eql([]);
  });

  it('gives the same results with its loops guarded', async () => {
    const code = `let log = '', i = 0
      outer: for (const a of [1, 2]) for (const b in [1, 2]) { if (b > 0) continue outer; log += a }
      while (i < 2) log += i++ // while (true) {
      do log += 'd'; while (false)
      do log += 'e'
      while (false)
      for (; i < 5; i++);
      for (let j = 0; j < 2; j++) if (j) log += 'y'; else log += 'n'
      if (!i) while (i) i--; else log += \`for (;;) \${[1].map(() => { for (;;) return i })}\`
      for (const c of 'ab') log += c`;
    const expected = new Function(`${code}; return log`)();
    const verdict = `document.documentElement.style.background = log === '${expected}' ? 'lime' : 'red'`;
    await (await openMarkup(`<script>${code}\n${verdict}</script>`)).expectColor('lime');
  });

  it('is not started again by itself if it froze the tab last time', async () => {
    const tab = await openMarkup(`${triangle('white')}<script>${PAINT}</script>`);
    tab.replace('white', 'red');
    // A tab that is frozen and then killed leaves the storage as it was while the script started.
    await until(() => localStorage.length === 2);
    const frozen = { ...localStorage };
    await tab.drawn();
    expect(localStorage).to.have.length(1);
    tab.close();
    Object.assign(localStorage, frozen);

    const next = await openTab('playground.html', { waits: false });
    await until(() => next.$('.held'));
    expect([next.$('.result iframe'), next.markup.includes(PAINT)]).to.eql([null, true]);
    next.button('Run it anyway').click();
    await next.expectColor('blue');
  });
});
