import { expect, isBlank, keyboard, readPixels, until } from '../support/index.js';
import { openTab, useEmptyStorage } from './tab.js';

const DESKTOP = { width: 1000, waits: false };
const PHONE = { width: 320, height: 568, waits: false };

async function openDocs(query, size) {
  const tab = await openTab(`docs.html${query}`, size);
  await until(() => tab.$('article h1'));
  return tab;
}

async function expectSceneDrawn(frame) {
  const scene = () => frame.contentDocument.querySelector('gl-scene');
  await until(() => scene()?.toBlob);
  await scene().renderComplete;
  expect(isBlank(await readPixels(new Blob([await scene().toBlob()])))).to.equal(false);
}

describe('the docs in the site', () => {
  useEmptyStorage();

  it('start with a page that offers the script', async () => {
    const tab = await openDocs('', DESKTOP);
    expect(tab.$('article').textContent).not.to.match(/\bclone\b/i);
    const links = tab.$$('article a[download]').map(({ href }) => href);
    const [script, zip] = ['.min.js', '.zip'].map((end) => links.find((link) => link.endsWith(end)));
    expect(await (await fetch(script)).text()).to.include('GlElements');
    expect(await (await fetch(zip)).text()).to.include('gl-elements/auto.js');
  });

  it('run an example, and open it in the playground', async () => {
    const tab = await openDocs('?page=cameras', DESKTOP);
    const example = tab.$('.example:has(.stage)');
    const code = example.querySelector('pre').textContent;
    example.scrollIntoView();
    await until(() => example.querySelector('iframe') && example.querySelector('.actions a[href]'));
    await expectSceneDrawn(example.querySelector('iframe'));
    await tab.load(() => example.querySelector('.actions a').click());
    expect(tab.markup).to.equal(code);
    expect(tab.$('.problems').textContent).to.equal('');
  });

  it('find a section despite a slip of the finger, and keep the query as text', async () => {
    const tab = await openDocs('?page=errors', DESKTOP);
    tab.window.focus();
    tab.$('input').focus();
    await keyboard.type('<gl-camera> orbt');
    await until(() => tab.$('.results p').textContent.endsWith('“<gl-camera> orbt”'));
    expect(tab.$('article').hidden).to.equal(true);
    expect(tab.$('gl-camera')).to.equal(null);
    expect(tab.texts('.results mark')).to.include('orbit');
    expect(tab.$$('.results a').map(({ search }) => search)).to.include('?page=cameras');
    await keyboard.press('Enter');
    await until(() => tab.window.document.activeElement === tab.$('.results a'));
  });

  it('fold their list of pages on a phone', async () => {
    const tab = await openDocs('?page=cameras', PHONE);
    const link = tab.$('.docs nav [aria-current]');
    expect(tab.$('details').open).to.equal(false);
    expect(tab.$('article h1').getBoundingClientRect().bottom).to.be.below(PHONE.height / 2);
    tab.$('summary').click();
    expect(link.getBoundingClientRect().height).to.be.above(0);
    expect(tab.$('html').scrollWidth).to.be.at.most(tab.$('html').clientWidth);
  });
});

describe('a demo in the site', () => {
  useEmptyStorage();

  it('runs under the header, with its markup and a link that edits it', async () => {
    const tab = await openTab('demo.html?demo=lessons/03-triangle.html', PHONE);
    await until(() => tab.$('main iframe'));
    await expectSceneDrawn(tab.$('main iframe'));
    const markup = tab.$('pre').textContent;
    expect(markup).to.include('<script src="gl-elements.min.js">').and.include('<gl-scene');
    expect(tab.$('html').scrollWidth).to.be.at.most(tab.$('html').clientWidth);
    await tab.load(() => tab.$('#edit').click());
    expect(tab.markup).to.equal(markup);
  });

  it('says so when the address names none', async () => {
    const tab = await openTab('demo.html?demo=../docs.html', DESKTOP);
    expect([tab.$('h1').textContent, tab.$('iframe')]).to.eql(['No such demo', null]);
  });
});
