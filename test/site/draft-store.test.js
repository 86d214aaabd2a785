import fc from 'fast-check';
import { clear, createStore, get, keys } from 'idb-keyval';
import { Draft } from '../../demo/site/drafts/draft.ts';
import { deleteDraft, exampleId, listDrafts } from '../../demo/site/drafts/store.ts';
import { afterTest, expect, until } from '../support/index.js';
import { storeVersion1, VERSION_1_DRAFTS } from './version-1-drafts.js';

const fileStore = createStore('gl-elements', 'files');
const markups = () => listDrafts().map(({ markup }) => markup);

async function reopen(id) {
  const draft = new Draft(id);
  expect(await draft.loadFiles(), 'lost files').to.eql([]);
  return draft;
}

async function withFile() {
  const draft = new Draft();
  draft.save('first');
  await draft.setFile('a.txt', new Blob(['bytes'], { type: 'text/plain' }));
  return draft;
}

describe('a stored draft', () => {
  beforeEach(() => {
    localStorage.clear();
    return clear(fileStore);
  });

  it('of version 1 opens, with its files', async () => {
    await storeVersion1();
    const [newest, ...others] = listDrafts();
    expect(others.map(({ markup }) => markup)).to.eql(['<title>Older</title>']);
    const draft = await reopen(newest.id);
    expect(draft.markup).to.include('alt="Größe △"');
    const file = draft.files.get('grün.svg');
    expect([file.type, await file.text()]).to.eql([
      'image/svg+xml',
      ...Object.values(VERSION_1_DRAFTS.files),
    ]);
    expect(new Draft(exampleId('course/01-a-point.html', 'Markup')).markup).to.include('blue');
  });

  it('is written in the documented format', async () => {
    const { id } = await withFile();
    expect(Object.keys(localStorage).join()).to.match(/^gl-elements\.draft\.[\da-f]{24}$/);
    const { modified, ...record } = JSON.parse(localStorage[`gl-elements.draft.${id}`]);
    const [key] = await keys(fileStore);
    expect(modified).to.be.closeTo(Date.now(), 60_000);
    expect(record).to.eql({
      version: 1,
      markup: 'first',
      files: [{ name: 'a.txt', type: 'text/plain', key }],
    });
    expect(await get(key, fileStore)).to.be.an('ArrayBuffer');
  });

  it('holds any text', () => {
    const text = fc.array(fc.integer({ min: 0, max: 0xffff })).map((units) => String.fromCharCode(...units));
    const draft = new Draft();
    const holds = (markup) => (draft.save(markup), new Draft(draft.id).markup === markup);
    fc.assert(fc.property(text, holds), { seed: 1, examples: [['\ud800\0\r\n']] });
  });

  it('that is damaged or of a later version is passed over, and keeps its text and its files', async () => {
    const draft = await withFile();
    const [key] = await keys(fileStore);
    const others = {
      'gl-elements.draft.later': `{"version":2,"modified":1,"markup":"","files":[],"more":["${key}"]}`,
      'gl-elements.draft.cut': '{"version":1,"modi',
      'gl-elements.draft.odd': '{"version":1,"modified":1,"markup":"","files":[null]}',
    };
    Object.assign(localStorage, others);
    expect(markups()).to.eql(['first']);
    await deleteDraft(draft.id);
    expect({ ...localStorage }).to.eql(others);
    expect(await keys(fileStore)).to.eql([key]);
  });

  it('that two tabs edit becomes two, which share a file until both are deleted', async () => {
    const one = await withFile();
    const two = await reopen(one.id);
    for (const markup of ['a', 'ab']) {
      one.save(`one ${markup}`);
      two.save(`two ${markup}`);
    }
    expect(markups()).to.have.members(['one ab', 'two ab']);
    await one.setFile('a.txt');
    expect(await (await reopen(two.id)).files.get('a.txt').text()).to.equal('bytes');
    await two.setFile('b.txt', new Blob(['more']));
    await deleteDraft(two.id);
    expect(await keys(fileStore)).to.eql([]);
  });

  it('that another tab deleted comes back whole with the next edit', async () => {
    const draft = await withFile();
    await deleteDraft(draft.id);
    draft.save('second');
    await until(async () => (await keys(fileStore)).length);
    const { markup, files } = await reopen(draft.id);
    expect([markup, [...files.keys()]]).to.eql(['second', ['a.txt']]);
  });

  it('of an example keeps its id, and the other tab’s edit becomes a draft of the playground', () => {
    const id = exampleId('index.html', 'Plot');
    const [one, two] = [new Draft(id, 'original'), new Draft(id, 'original')];
    one.save('one');
    two.save('two');
    expect([new Draft(id).markup, markups()]).to.eql(['two', ['one']]);
    two.save('original');
    expect(localStorage).to.have.length(1);
  });

  it('drops the bytes of a file that is replaced, and names a file whose bytes are gone', async () => {
    const draft = await withFile();
    await draft.setFile('a.txt', new Blob(['new']));
    expect(await keys(fileStore)).to.have.length(1);
    expect(await (await reopen(draft.id)).files.get('a.txt').text()).to.equal('new');
    await clear(fileStore);
    expect(await new Draft(draft.id).loadFiles()).to.eql(['a.txt']);
  });

  it('says when the store is full, keeps what it had, and recovers', () => {
    const draft = new Draft();
    draft.save('small');
    draft.save('x'.repeat(12e6));
    expect([draft.isStored, markups()]).to.eql([false, ['small']]);
    expect(draft.problem).to.match(/not saved.*full/);
    draft.save('small again');
    expect([draft.problem, markups()]).to.eql(['', ['small again']]);
  });

  it('says when the store is blocked', () => {
    const own = Object.getOwnPropertyDescriptor(window, 'localStorage');
    afterTest(() => Object.defineProperty(window, 'localStorage', own));
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    });
    const draft = new Draft();
    draft.save('text');
    expect([draft.markup, markups()]).to.eql(['text', []]);
    expect(draft.problem).to.match(/not saved.*blocks/);
  });
});
