import fc from 'fast-check';
import '../../../src/entries/index.js';
import { parseMtl } from '../../../src/features/models/mtl.js';
import { objGeometries } from '../../../src/features/models/obj-geometry.js';
import { parseObj } from '../../../src/features/models/obj-parse.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  makePicture,
  quadrants,
  serve,
  serveFolder,
  solid,
  toPng,
} from '../../support/index.js';
import { drawModel, drawTags } from './fixtures.js';

const SQUARE = `v -0.5 -0.5 0.0
v 0.5 -0.5 0.0
v 0.5 0.5 0.0
v -0.5 0.5 0.0
vt 0.0 0.0
vt 1.0 0.0
vt 1.0 1.0
vt 0.0 1.0
f 1/1 2/2 3/3 4/4
`;
const geometriesOf = (text) => objGeometries(parseObj(text));
/** An attribute's numbers for each corner drawn. */
const cornersOf = ({ indices, attributes }, name) =>
  [...indices.array].map((index) => {
    const { data, size } = attributes[name];
    return [...data.array.subarray(index * size, (index + 1) * size)];
  });
const drawWith = async (mtl, files, options = { attributes: 'unlit' }) =>
  drawModel(
    `${await serveFolder({ 'a.obj': `mtllib lib\\my%.mtl\nusemtl Old oak\n${SQUARE}`, 'lib/my%25.mtl': `newmtl Old oak\n${mtl}`, ...files })}a.obj`,
    options,
  );

describe('OBJ', () => {
  it('is lit as a plane is, by the surface that its MTL gives', async () => {
    const beside = '<gl-light position="1 1 3"></gl-light>';
    const picture = await drawWith('Kd 0.8 0.4 0.2\nKe 0 0 0.5\nPr 0.4\nPm 0.5\nd 0.5\nTr 0', {}, { beside });
    const plane =
      '<gl-plane color="0.8 0.4 0.2" emissive="0 0 0.5" roughness="0.4" metalness="0.5" opacity="0.5"></gl-plane>';
    expectSamePicture(picture, await drawTags(beside + plane), { tolerance: 1 });
  });

  it('shows a picture upright, found beside the MTL', async () => {
    const files = { 'lib/oak%20top.png': await toPng(quadrants()) };
    for (const [line, color] of [
      ['map_Kd C:\\Users\\me\\oak top.png', 'red'],
      ['map_Kd -bm 1 -o 0.5 0 0 oak top.png', 'lime'],
    ])
      expectPixel(await drawWith(line, files), 24, 24, color);
  });

  it('takes opacity from map_d', async () => {
    const files = {
      'lib/a.png': await toPng(solid('red')),
      'lib/d.png': await toPng(solid('rgb(51 51 51)')),
    };
    expectPixel(await drawWith('map_Kd a.png\nmap_d d.png', files), 32, 32, [255, 0, 0, 51]);
  });

  it("draws in the tag's colour when the MTL is missing, and names it", async () => {
    const picture = await drawModel(await serve('a.obj', `mtllib a.mtl\nusemtl x\n${SQUARE}`), {
      attributes: 'unlit color="teal"',
    });
    expectError('a.mtl', '404');
    expectPixel(picture, 32, 32, 'teal');
  });

  it('fills a concave face, from any first corner, and keeps its winding', async () => {
    const corners = ['-1 -1', '1 -1', '1 1', '0.5 1', '0.5 -0.5', '-0.5 -0.5', '-0.5 1', '-1 1'];
    const wanted = makePicture(64, 64, (x, y) => (x >= 16 && x < 48 && y < 48 ? [0, 0, 0, 0] : [255, 0, 0]));
    for (const first of [0, 3, 4]) {
      const text = `${corners.map((corner) => `v ${corner} 0 255 0 0`).join('\n')}\nf ${corners.map((_, i) => ((i + first) % 8) + 1).join(' ')}`;
      expectSamePicture(
        await drawModel(await serve('a.obj', text), { attributes: 'unlit cull="back"' }),
        wanted,
      );
    }
  });

  it('makes flat normals, or smooth ones within a smoothing group', () => {
    const roof = (smoothing) =>
      geometriesOf(`v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns ${smoothing}\nf 1 2 3\nf 2 1 4`)[0];
    expect(cornersOf(roof('off'), 'normal')[0]).to.eql([Math.SQRT1_2, Math.SQRT1_2, 0].map(Math.fround));
    expect(cornersOf(roof(1), 'normal')[0]).to.eql([0, 1, 0]);
  });

  it('draws lines and points, and bare vertices as points', () => {
    const summary = (text) => geometriesOf(text).map(({ mode, count }) => `${count} ${mode}`);
    expect(summary(`${SQUARE}l 1 2 3\np 1`)).to.eql(['6 triangles', '4 lines', '1 points']);
    expect(summary('v 0 0 0\nv 1 1 1')).to.eql(['2 points']);
  });

  const untidy = {
    'Windows line ends': (text) => text.replaceAll('\n', '\r\n'),
    'old Mac line ends': (text) => text.replaceAll('\n', '\r'),
    'a BOM, and no last line end': (text) => `\ufeff${text.trim()}`,
    'tabs, no-break spaces and indents': (text) => text.replaceAll(' ', '\t\u00a0').replaceAll('\n', ' \n  '),
    comments: (text) => `# C:\\models\\\n${text.replaceAll('\n', ' # note\n')}`,
    'continued lines': (text) => text.replace(' 3/3', ' \\\r\n3/3'),
    'decimal commas': (text) => text.replaceAll('.', ','),
    'commas between numbers': (text) => text.replace(/(\d) /g, '$1, '),
    'commas alone between numbers': (text) => text.replace(/(\d) /g, '$1,'),
    'capitals and exponents': (text) => text.toUpperCase().replaceAll('0.5', '5E-001'),
    'references from the end': (text) =>
      text.replace(/(\d)\/\d/g, (_, index) => `${index - 5}/${index - 5}/`),
    'faces before vertices': (text) => text.replace(/([^]*)(f.*\n)/, '$2$1'),
    'statements that draw nothing': (text) => `o a\ng\nvp 1\nusemap x\n${text}f 1 2`,
  };
  for (const [name, change] of Object.entries(untidy)) {
    it(`reads the same with ${name}`, () => {
      const [[clean], [other]] = [SQUARE, change(SQUARE)].map(geometriesOf);
      for (const role of ['position', 'uv', 'normal'])
        expect(cornersOf(other, role)).to.eql(cornersOf(clean, role));
    });
  }

  it('names the line of a fault', async () => {
    const faults = {
      'f 1 2 5': 'no vertex 5',
      'f 0 1 2': 'counted from 1',
      'f 1 2 -5': '"-5"',
      'v 1 2': 'needs 3',
      'v 1 nan 2': '"nan"',
    };
    for (const [line, cause] of Object.entries(faults)) {
      await drawModel(await serve('a.obj', SQUARE + line));
      expectError('a.obj: line 10', cause);
    }
  });

  it('gives sound geometry or a clear error for any text', () => {
    const word = fc.oneof(
      { weight: 6, arbitrary: fc.integer({ min: -4, max: 4 }) },
      fc.constantFrom(
        '1/1',
        '2//1',
        '3/9/9',
        '/',
        '\\',
        '#',
        '1,5',
        '1e39',
        '0x1',
        '-s',
        '-o',
        'off',
        '__proto__',
      ),
      fc.string({ maxLength: 3 }),
    );
    const keyword = fc.constantFrom(
      'v',
      'vt',
      'vn',
      'f',
      'f',
      'l',
      'p',
      's',
      'usemtl',
      'newmtl',
      'Kd',
      'd',
      'map_Kd',
    );
    const line = fc.tuple(keyword, fc.array(word, { maxLength: 7 })).map((parts) => parts.flat().join(' '));
    let read = 0;
    const sound = (text) => {
      for (const { indices, vertexCount, attributes } of geometriesOf(SQUARE + text)) {
        expect(indices.array.every((index) => index < vertexCount)).to.equal(true);
        for (const { data } of Object.values(attributes))
          expect(data?.array.every(Number.isFinite)).not.to.equal(false);
      }
      read++;
    };
    const check = (lines) => {
      for (const parse of [sound, (text) => parseMtl(text, new Map())]) {
        try {
          parse(lines.join('\n'));
        } catch (error) {
          expect(error.message).to.match(/^line \d+: /);
        }
      }
    };
    fc.assert(fc.property(fc.array(line, { maxLength: 3 }), check), { seed: 4, numRuns: 3000 });
    expect(read).to.be.above(500);
  });
});
