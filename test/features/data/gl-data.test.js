import fc from 'fast-check';
import {
  expect,
  expectError,
  expectPixel,
  frames,
  insert,
  missingUrl,
  mountScene,
  readPixels,
  release,
  serve,
} from '../../support/index.js';
import { contentsOf, load, mountChart } from './support.js';

const POINTS = '<gl-points data="#t" size="6" color="red"></gl-points>';
const create = (properties) => Object.assign(document.createElement('gl-data'), properties);

describe('<gl-data>', () => {
  it('reads its own indented text, follows edits, and does not show it', async () => {
    const data = insert('<gl-data>\n\t\tx\ty\n\t\t1\t2\n\t\t\t4\n\t</gl-data>').firstElementChild;
    expect(contentsOf(data)).to.deep.equal({ x: [1, null], y: [2, 4] });
    expect(data.offsetWidth).to.equal(0);
    data.textContent = 'x\n7';
    data.append('\n8');
    expect(contentsOf(data)).to.deep.equal({ x: [7, 8] });
  });

  it('takes rows as objects or as columns', () => {
    const rows = [
      { t: new Date(0), n: 1, at: { xy: [5, 6] } },
      { n: '2.5', ok: true },
    ];
    expect(contentsOf(create({ rows }))).to.deep.equal({
      t: ['1970-01-01T00:00:00.000Z', null],
      n: [1, 2.5],
      'at.xy.0': [5, null],
      'at.xy.1': [6, null],
      ok: [null, 'true'],
    });
    const columns = { a: Float32Array.of(1, NaN), b: BigInt64Array.of(3n, 4n), c: ['p', null] };
    expect(contentsOf(create({ rows: columns }))).to.deep.equal({ a: [1, null], b: [3, 4], c: ['p', null] });
  });

  it('holds the last max-rows of whatever is appended', () => {
    const steps = fc.array(fc.integer({ min: 0, max: 900 }), { maxLength: 12 });
    const property = fc.property(steps, fc.integer({ min: 0, max: 1500 }), (counts, maxRows) => {
      const data = create({ maxRows });
      const all = [];
      for (const count of counts) {
        const rows = Array.from({ length: count }, (_, i) => ({ n: all.length + i, name: `c${i % 5}` }));
        data.append(count === 1 ? rows[0] : rows);
        all.push(...rows);
      }
      const kept = all.slice(Math.max(0, all.length - maxRows));
      expect(data.length).to.equal(kept.length);
      if (all.length)
        expect(contentsOf(data)).to.deep.equal({
          n: kept.map(({ n }) => n),
          name: kept.map(({ name }) => name),
        });
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('leaves an appended cell that does not fit empty, with one error', async () => {
    const data = await load('n\n1');
    data.append({ N: 'many' }, { n: 'more' }, [[3]]);
    await data.closest('gl-scene').renderComplete;
    expect(contentsOf(data)).to.deep.equal({ n: [1, null, null, 3] });
    expectError('append', 'row 2 has "many"');
  });

  it('tells of its progress, and keeps what is appended meanwhile', async () => {
    const text = `x,y\n${'1,2\n'.repeat(50_000)}`;
    const container = insert(
      `<gl-scene><gl-data src="${await serve('big.csv', text)}"></gl-data></gl-scene>`,
    );
    const data = container.querySelector('gl-data');
    const events = [];
    for (const type of ['gl-progress', 'gl-load'])
      container.addEventListener(type, (event) => events.push(event));
    data.append({ x: 8, y: 9 });
    await container.firstElementChild.renderComplete;
    expect(events.at(-2).detail).to.deep.equal({ loaded: text.length, total: text.length });
    expect(events.at(-1).type).to.equal('gl-load');
    expect([data.length, data.column('x').at(-1)]).to.deep.equal([50_001, 8]);
  });

  it('shows the latest of two files, and takes a File', async () => {
    const slow = await serve('slow.csv', 'x\n1', { held: true });
    const data = await load('x\n0');
    data.src = slow;
    await frames();
    expect(contentsOf(data)).to.deep.equal({ x: [0] });
    data.src = new File(['x\n2'], 'dropped.csv');
    await data.closest('gl-scene').renderComplete;
    await release(slow);
    await frames(2);
    expect(contentsOf(data)).to.deep.equal({ x: [2] });
  });

  it('refuses a file past the size limit without reading it', async () => {
    const data = await load('x\n0');
    data.src = new Blob(Array(257).fill(new Blob([new Uint8Array(2 ** 20)])));
    await data.closest('gl-scene').renderComplete;
    expectError('limit of 268,435,456 bytes');
  });

  it('serves a scene from outside it', async () => {
    insert(`<gl-data id="t" src="${await serve('a.csv', 'x,y\n10,54')}"></gl-data>`);
    expectPixel(await readPixels(await mountChart(POINTS)), 10, 10, 'red');
  });

  it('gives one error for a file that is missing, in a scene or outside', async () => {
    const tag = `<gl-data id="t" src="${missingUrl('a.csv')}"></gl-data>`;
    (await mountScene(tag + POINTS)).remove();
    expectError('<gl-data id="t"> src', '404');
    insert(tag);
    await mountScene(POINTS);
    expectError('<gl-data id="t"> src', '404');
  });

  it('is what data must refer to', async () => {
    await mountScene('<gl-points data="flights.csv"></gl-points>');
    expectError('data', 'not the #id of a <gl-data>');
  });
});
