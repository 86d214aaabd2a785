import { expect, keyboard, until } from '../support/index.js';
import { openMarkup, openTab, triangle, useEmptyStorage } from './tab.js';
import { storeVersion1 } from './version-1-drafts.js';
import { VERSION_1 } from './version-1-link.js';

const named = (alt, color) => triangle(color).replace('<gl-scene', `$& alt="${alt}"`);

function listed(tab) {
  tab.$('#drafts').click();
  return tab.texts('#drafts-dialog b');
}

describe('the playground’s drafts', () => {
  useEmptyStorage();

  it('come back after the tab is closed, the latest first and the rest in a list', async () => {
    for (const name of ['Older', 'Newer']) {
      const tab = await openMarkup(named(name, 'white'));
      tab.replace('white', name === 'Older' ? 'red' : 'blue');
      tab.close();
    }
    const tab = await openTab('playground.html');
    await tab.expectColor('blue');
    expect(listed(tab)).to.eql(['Newer', 'Older']);
    tab.button('Older').click();
    await until(() => tab.markup === named('Older', 'red'));
    await tab.reload();
    expect(tab.markup).to.equal(named('Older', 'red'));
    await tab.expectColor('red');
  });

  it('hold every key of steady typing through a reload', async () => {
    const tab = await openMarkup(triangle('red'));
    tab.focus();
    // The reload starts within the last key's own event.
    await tab.load(() => {
      tab.bench.addEventListener('edit', () => tab.markup.endsWith('z') && tab.window.location.reload());
      keyboard.type('typed without a pause z');
    });
    expect(tab.markup).to.equal(`${triangle('red')}typed without a pause z`);
    expect(listed(tab)).to.have.length(1);
  });

  it('of version 1 open, and so do links of version 1, which are stored only once edited', async () => {
    await storeVersion1();
    const before = { ...localStorage };
    await (await openTab('playground.html')).expectColor('lime');
    const tab = await openTab(`playground.html#${VERSION_1.fragment}`);
    expect(tab.markup).to.equal(VERSION_1.markup);
    await tab.expectColor('red');
    await (await openTab('course/01-a-point.html')).expectColor('blue');
    expect({ ...localStorage }).to.eql(before);
  });

  it('keep the work of two tabs apart, through a reload of each', async () => {
    const one = await openMarkup(triangle('white'));
    one.replace('white', 'gray');
    const two = await openTab('playground.html');
    one.replace('gray', 'red');
    two.replace('gray', 'blue');
    await two.notice(/Another tab/);
    await one.reload();
    await two.reload();
    expect([one.markup, two.markup]).to.eql([triangle('red'), triangle('blue')]);
  });

  it('are not lost to a paste over the one that was opened', async () => {
    const tab = await openMarkup(named('Old', 'white'));
    tab.replace('white', 'red');
    await tab.reload();
    tab.replace(tab.markup, named('New', 'blue'));
    expect(listed(tab)).to.eql(['New', 'Old']);
  });

  it('can be started and deleted', async () => {
    const tab = await openMarkup(named('Mine', 'white'));
    tab.replace('white', 'red');
    listed(tab);
    tab.$('#new').click();
    await until(() => tab.markup === tab.bench.starter);
    expect(listed(tab)).to.eql(['Mine']);
    for (const answer of [false, true]) {
      tab.window.confirm = () => answer;
      tab.button('Delete').click();
      expect(localStorage).to.have.length(answer ? 0 : 1);
    }
    await until(() => !tab.$('#drafts-dialog li'));
  });

  it('warn while the store is full, and the address holds the markup meanwhile', async () => {
    const tab = await openMarkup(triangle('white'));
    tab.replace('white', 'red');
    for (let size = 2 ** 23, key = 0; size >= 1;) {
      try {
        localStorage.setItem(key++, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
    tab.replace('red', 'cornflowerblue" scale="1.5');
    expect(tab.$('#unsaved').textContent).to.match(/not saved.*full/);
    expect(tab.window.dispatchEvent(new Event('beforeunload', { cancelable: true }))).to.equal(false);
    const { hash } = tab.window.location;
    await until(() => tab.window.location.hash !== hash);
    await (await openTab(`playground.html${tab.window.location.hash}`)).expectColor('cornflowerblue');
    localStorage.clear();
    tab.replace('1.5', '1');
    expect(tab.$('#unsaved').textContent).to.equal('');
  });
});

describe('an example', () => {
  useEmptyStorage();

  it('in a lesson keeps its edit, and Reset can be undone by key or by button', async () => {
    const tab = await openTab('course/01-a-point.html');
    const original = tab.markup;
    const edited = original.replace('tomato', 'lime');
    tab.replace('tomato', 'lime');
    await tab.goto('course/02-triangles.html');
    expect(tab.markup).to.not.equal(edited);
    await tab.goto('course/01-a-point.html');
    await tab.expectColor('lime');

    tab.button('Reset').click();
    await tab.expectColor('tomato');
    tab.button('Undo reset').click();
    expect(tab.markup).to.equal(edited);
    tab.button('Reset').click();
    expect([tab.markup, localStorage.length]).to.eql([original, 0]);
    tab.focus();
    await tab.pressWithControl('z');
    await tab.reload();
    expect(tab.markup).to.equal(edited);
  });

  it('on the front page keeps its edit and its history while another tab is shown', async () => {
    const tab = await openTab('index.html', { waits: false });
    tab.button('Triangle').click();
    tab.replace('red, lime, blue', 'gold, gold, gold');
    tab.button('Plot').click();
    tab.button('Triangle').click();
    expect(tab.texts('.tabs [title=Edited]')).to.eql(['Triangle']);
    tab.focus();
    await tab.pressWithControl('z');
    expect(tab.markup).to.include('red, lime, blue');
    await tab.pressWithControl('y');
    await tab.reload();
    await tab.expectColor('gold');
  });
});
