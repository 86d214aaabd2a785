import { expect, expectError, mountScene } from '../../support/index.js';
import { contentsOf, load } from './support.js';

const CLEAN = {
  date: ['2026-03-14T00:00:00.000Z', '2026-04-02T00:00:00.000Z', '2026-04-23T00:00:00.000Z'],
  city: ['Zürich', 'Oslo, Norway', 'Zürich'],
  sales: [1234.5, -2.25, null],
};
const HEADER = 'date,city,sales';
const BODY = '2026-03-14,Zürich,1234.5\n2026-04-02,"Oslo, Norway",-2.25\n2026-04-23,Zürich,';
const CSV = `${HEADER}\n${BODY}\n`;
const ROWS = CLEAN.date.map((date, i) => ({ date, city: CLEAN.city[i], sales: CLEAN.sales[i] }));

const SAVED = {
  'a clean file': CSV,
  'a byte order mark and Windows line ends': `\ufeff${CSV.replaceAll('\n', '\r\n')}`,
  'old Mac line ends': CSV.replaceAll('\n', '\r'),
  'semicolons, decimal commas and dotted dates':
    'date;city;sales\n14.03.2026;Zürich;1.234,50\n02.04.2026;Oslo, Norway;-2,25\n23.04.2026;Zürich;\n',
  'tabs, thousands, currency and brackets':
    'date\tcity\tsales\n3/14/26\tZürich\t$1,234.50\n4/2/26\tOslo, Norway\t($2.25)\n4/23/26\tZürich\tn/a\n',
  'spaces round cells and quotes':
    'Date , CITY, Sales \n"Mar 14, 2026" , Zürich, 1 234.5\n 2 April 2026, "Oslo, Norway", −2.25\n23-Apr-26, Zu\u0308rich , #N/A',
  'a title, notes, empty rows and a total': `Sales, by city\n# Exported: 2026-05-01\n,,\n${HEADER}\n\n${BODY}\n,,\nTotal,,1232.25\nSource: us,,\n`,
  'groups above the names and units below': `Where,,What\n${HEADER}\n,,(EUR)\n${BODY}`,
  "Excel's sep line and serial dates":
    'sep=|\ndate|city|sales\n46095|Zürich|1234.5\n46114|Oslo, Norway|-2.25\n46135|Zürich|',
  "a data frame's index": `,${HEADER}\n${BODY.replace(/^/gm, '7,')}`,
  'a code fence': `\`\`\`csv\n${CSV}\`\`\``,
  JSON: JSON.stringify(ROWS, null, 2),
  'JSON in a wrapper, with NaN': `{"count": 3, "data": ${JSON.stringify(ROWS).replace('null', 'NaN')}}`,
  'JSON Lines': ROWS.map((row) => JSON.stringify(row)).join('\n'),
  'JSON columns': JSON.stringify(CLEAN),
  'JSON arrays': JSON.stringify([Object.keys(CLEAN), ...ROWS.map(Object.values)]),
};

/** The cells of one column, read from a file that parts its cells with semicolons. */
async function cells(list, attributes) {
  const data = await load(`a;n\n${list.map((cell) => `${cell};1`).join('\n')}`, attributes);
  return contentsOf(data).a;
}

async function plotError(text, attributes, ...patterns) {
  await mountScene(`<gl-data id="t">${text}</gl-data><gl-points data="#t" ${attributes}></gl-points>
    <gl-line data="#t" hidden x="n" y="n"></gl-line>`);
  expectError(...patterns);
}

describe('reading a table', () => {
  for (const [name, text] of Object.entries(SAVED)) {
    it(`gives the same columns for ${name}`, async () => {
      expect(contentsOf(await load(text), Object.keys(CLEAN))).to.deep.equal(CLEAN);
    });
  }

  it('reads times and zones', async () => {
    const written = ['2026-03-04 13:05', '2026/3/4 1:05:00 PM', '2026-03-04T18:35:00.000+05:30'];
    written.push('Wed, 04 Mar 2026 13:05:00 GMT', 'March 4th, 2026 1:05 p.m.', '2026年3月4日 13:05');
    expect(await cells(written)).to.deep.equal(written.map(() => '2026-03-04T13:05:00.000Z'));
  });

  it('takes for text what only looks like a date or a number', async () => {
    for (const list of [['Plot 7'], ['2026-02-30'], ['13/13/2026'], ['1.2.3'], ['NA', 'DE'], ['Mar 14']])
      expect(await cells(list)).to.deep.equal(list);
  });

  it('names the attribute that settles a file which can be read in two ways', async () => {
    await plotError('a,n\n03/04/2026,1', 'x="a" y="n"', '"03/04/2026"', 'date-order="dmy"');
    expect(await cells(['03/04/2026'], 'date-order="dmy"')).to.deep.equal(['2026-04-03T00:00:00.000Z']);
    expect(await cells(['03/04/2026'], 'date-order="mdy"')).to.deep.equal(['2026-03-04T00:00:00.000Z']);
    expect(await cells(['1.234'], 'decimal=","')).to.deep.equal([1234]);
    expect(await cells(['1.234'], 'decimal="."')).to.deep.equal([1.234]);
    const data = await load('a;n\n1.234;1');
    expect(() => data.column('a')).to.throw(/row 1 has "1.234"; set decimal=/);
  });

  it('settles a column by the others', async () => {
    expect(contentsOf(await load('a;b;c;d\n1.234;0,5;03/04/2026;04/13/2026'), ['a', 'c'])).to.deep.equal({
      a: [1234],
      c: ['2026-03-04T00:00:00.000Z'],
    });
  });

  it('reads earlier rows again when a late one changes what they mean', async () => {
    const row = '1.234;03/04/2026;007;"two\nlines; one cell"\n';
    const data = await load(`a;b;c;d\n${row.repeat(5000)}1,5;03/14/2026;x;end\n`);
    const { a, b, c, d } = contentsOf(data);
    expect(data.length).to.equal(5001);
    expect([a, b, c, d].map((column) => [...new Set(column)])).to.deep.equal([
      [1234, 1.5],
      ['2026-03-04T00:00:00.000Z', '2026-03-14T00:00:00.000Z'],
      ['007', 'x'],
      ['two\nlines; one cell', 'end'],
    ]);
  });

  it('keeps years as names, and a total that is a category', async () => {
    expect(contentsOf(await load('sex,2020,2021\nTotal,1,2\nMen,3,4\nTotal,5,6'))).to.deep.equal({
      sex: ['Total', 'Men', 'Total'],
      2020: [1, 3, 5],
      2021: [2, 4, 6],
    });
  });

  it('takes missing, types, skip-lines, delimiter and encoding', async () => {
    expect(await cells(['1', '-999', 'unknown'], 'missing="-999, unknown"')).to.deep.equal([1, null, null]);
    expect(await cells(['2020'], 'types="A: text"')).to.deep.equal(['2020']);
    expect(await cells(['1700000000'], 'types="a: date"')).to.deep.equal(['2023-11-14T22:13:20.000Z']);
    expect(contentsOf(await load('p:q\na:b\n1:2', 'skip-lines="1" delimiter=":"'))).to.deep.equal({
      a: [1],
      b: [2],
    });
    const latin = Uint8Array.from('city\nZürich', (letter) => letter.charCodeAt(0));
    expect(contentsOf(await load(latin, 'encoding="windows-1252"'))).to.deep.equal({ city: ['Zürich'] });
    await load(latin);
    expectError('src', 'not UTF-8', 'encoding=');
  });

  it('names the columns that there are', () =>
    plotError('Speed,n\n1,2', 'x="sped" y="n"', '<gl-points> x', 'no column "sped"', '"Speed", "n"'));

  it('names the cell that is not a number', () =>
    plotError('a,n\n1,1\n2,1\nabout 3,1', 'x="a" y="n"', 'row 3 has "about 3"', 'missing'));

  for (const [text, cause] of [
    ['a,b\n1,2\n3,4\n5,6,7\n8,9', /row 3, "5,6,7", has 3 cells for 2 names/],
    ['a,b\n1,2\n3,"4\n5,6', /quote is never closed .* 3,"4/],
    ['[{"a": 1},]', /not valid JSON/],
    ['{"width": 2, "values": [1, 2]}', /not a table/],
    ['', /empty/],
    ['x'.repeat(1_200_000), /limit of 1,048,576 characters/],
    [`${'a,'.repeat(3000)}\n${'1,'.repeat(3000)}`, /limit of 2,000 columns/],
  ]) {
    it(`refuses a file with ${cause}`, async () => {
      expect((await load(text)).length).to.equal(0);
      expectError('<gl-data> src', cause);
    });
  }
});
