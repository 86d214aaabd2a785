import '../../../src/entries/index.js';
import { expect, expectError, expectPixel, pixelAt, readPixels, until } from '../../support/index.js';
import { expectLegible, mountChart, partsOf, textsOf } from './chart.js';

const TABLE = `<gl-data id="t">x,y,heat,kind
  1,1,0,&lt;b>fir&lt;/b>
  2,2,40,oak
  3,3,100,elm</gl-data><gl-camera auto-frame></gl-camera>`;
const points = (more) => `<gl-points data="#t" size="9" ${more}></gl-points>`;
const swatchOf = ({ element }) => getComputedStyle(element.firstChild).backgroundColor;

async function chart(children, attributes) {
  const scene = await mountChart(TABLE + children, attributes);
  return [scene, ...scene.querySelectorAll('gl-legend')];
}

describe('<gl-legend>', () => {
  it('lists categories as text, in the colours of their points, above the plot', async () => {
    const [scene, legend] = await chart(`<gl-legend></gl-legend>${points('color-by="kind"')}`);
    const picture = await readPixels(scene);
    expect(textsOf(legend, 'label')).to.eql(['kind']);
    expect(textsOf(legend, 'category')).to.eql(['<b>fir</b>', 'oak', 'elm']);
    partsOf(legend, 'category').forEach((category, row) => {
      expectPixel(picture, ...scene.project([row + 1, row + 1]), swatchOf(category));
      expect(category.bottom).to.be.below(scene.project([3, 3])[1] - 5);
    });
  });

  it('shows a colour bar whose values are under their colours', async () => {
    const [scene, legend] = await chart(
      `${points('color-by="heat" colormap="magma"')}<gl-legend label="Heat"></gl-legend>`,
    );
    const bar = legend.shadowRoot.querySelector('[part=bar]');
    const { left, width } = bar.getBoundingClientRect();
    const share = (partsOf(legend).find(({ text }) => text === '40').x - left) / width;
    expect(share).to.be.closeTo(0.4, 0.01);
    const color = pixelAt(await readPixels(scene), ...scene.project([2, 2]));
    expectPixel(await readPixels(bar), 0.4 * bar.width, 0, color, 3);
    expect(textsOf(legend, 'label')).to.eql(['Heat']);
  });

  it('keeps its values evenly spaced where those at the ends need room', async () => {
    const [scene, legend] = await chart(
      `${points('color-by="heat" color-domain="-1.5 1.5"')}<gl-legend></gl-legend>`,
    );
    const values = textsOf(legend).map(Number);
    expect(values.length).to.be.above(2);
    expect(new Set(values.slice(1).map((value, at) => value - values[at])).size).to.equal(1);
    expectLegible(scene);
  });

  it('follows its tag, its table and its own width', async () => {
    const [scene, first, second] =
      await chart(`${points('color-by="heat"')}${points('id="b" color-by="kind"')}
      <gl-legend></gl-legend><gl-legend for="b"></gl-legend><gl-axis side="left" label="Height"></gl-axis>`);
    scene.querySelector('gl-data').append([{ x: 4, y: 4, heat: 1000, kind: 'a tree with a long name' }]);
    scene.width = 200;
    scene.height = 300;
    await scene.renderComplete;
    expect(textsOf(first)).to.include('1000');
    expect(textsOf(second, 'category')).to.have.length(4);
    expectLegible(scene);
    const [, before] = scene.project([4, 4]);
    scene.style.fontSize = '24px';
    await until(() => scene.project([4, 4])[1] > before + 20);
    await scene.renderComplete;
    expectLegible(scene);
  });

  it('names the columns of lines that have one colour each', async () => {
    const lines =
      '<gl-line data="#t" color="red"></gl-line><gl-line data="#t" y="heat" color="blue"></gl-line>';
    const [, legend] = await chart(`${lines}<gl-legend></gl-legend>`);
    const shown = partsOf(legend, 'category').map((each) => [each.text, swatchOf(each)]);
    expect(shown).to.eql([['y', 'rgb(255, 0, 0)'], ['heat', 'rgb(0, 0, 255)']]); // prettier-ignore
  });

  it('reports a tag that is not there', async () => {
    await chart(`${points('color-by="kind"')}<gl-legend for="#missing"></gl-legend>`);
    expectError('#missing');
  });
});
