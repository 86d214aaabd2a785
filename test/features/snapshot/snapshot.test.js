import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  readPixels,
  screenshot,
} from '../../support/index.js';
import { mountChart, partsOf } from '../charts/chart.js';

const CHART = `<gl-data id="t">x,y,kind,heat\n1,1,fir,0\n9,9,oak,10</gl-data><gl-camera bounds="0 0 10 10"></gl-camera>
  <gl-points data="#t" color-by="kind" size="10"></gl-points><gl-line id="l" data="#t" color-by="heat"></gl-line>
  <gl-axis label="Miles" grid></gl-axis><gl-axis side="left" label="Minutes"></gl-axis>
  <gl-legend></gl-legend><gl-legend for="#l"></gl-legend>
  <gl-label position="3 7" style="background: gold; padding: 4px; border: 2px solid blue">A <b>note</b></gl-label>`;

/** How much darker than white a box is, in whole pixels of the scene. */
function inkIn(picture, { left, top, right, bottom }, scale = 1) {
  let ink = 0;
  for (let y = Math.floor(top * scale); y < bottom * scale; y++)
    for (let x = Math.floor(left * scale); x < right * scale; x++)
      ink += 1 - picture.data[4 * (y * picture.width + x) + 1] / 255;
  return ink / scale ** 2;
}

const failure = (promise) =>
  promise.then(
    () => expect.fail('It was not refused'),
    ({ message }) => message,
  );

describe('toBlob with options', () => {
  it('shows what the page shows, at any width', async () => {
    const scene = await mountChart(CHART, 'style="padding: 0"');
    const before = await readPixels(scene);
    const shown = await screenshot(scene);
    const texts = [...scene.querySelectorAll('gl-axis, gl-legend')].flatMap((guide) =>
      ['tick', 'label', 'category'].flatMap((part) => partsOf(guide, part)),
    );
    const label = scene.querySelector('gl-label').getBoundingClientRect();
    const bar = scene.querySelector('[for]').shadowRoot.querySelector('canvas').getBoundingClientRect();
    expect(texts.length).to.be.above(15);
    for (const scale of [1, 4]) {
      const picture = await readPixels(await scene.toBlob({ width: 320 * scale, background: 'white' }));
      expect([picture.width, picture.height]).to.eql([320 * scale, 200 * scale]);
      for (const box of [...texts, label, bar])
        expect(inkIn(picture, box, scale) / inkIn(shown, box), `ink of ${box.text}`).to.be.within(0.7, 1.4);
      expectPixel(picture, (label.left + 4) * scale, (label.top + 4) * scale, 'gold');
      // A point keeps its share of the picture, and is drawn again rather than enlarged.
      const [x, y] = scene.project([9, 9]).map((part) => part * scale);
      const around = (test) =>
        countPixels(
          picture,
          (pixel, i, j) => i > x && j < y && Math.hypot(i - x, j - y) < 8 * scale && test(pixel),
        );
      expect(around(([, , blue]) => blue < 150) / scale ** 2).to.be.closeTo((Math.PI * 25) / 4, 6);
      expect(around(([, , blue]) => blue > 70 && blue < 230)).to.be.below(14 * scale);
    }
    expectSamePicture(await readPixels(scene), before);
  });

  it('is transparent by default, but a JPEG has the colour of the page', async () => {
    const scene = await mountChart(CHART, 'style="background: navy"');
    expectPixel(await readPixels(await scene.toBlob({})), 318, 198, [0, 0, 0, 0]);
    const jpeg = await scene.toBlob({ type: 'jpg' });
    expect(jpeg.type).to.equal('image/jpeg');
    expectPixel(await readPixels(jpeg), 318, 198, 'navy', 4);
    expect((await scene.toBlob('image/jpeg')).type).to.equal('image/jpeg');
  });

  it('refuses bad options by name', async () => {
    const scene = await mountChart('');
    expect(await failure(scene.toBlob({ width: 1e6 }))).to.match(/width.*16384/);
    expect(await failure(scene.toBlob({ background: 'paper' }))).to.include('background');
    expect(await failure(scene.toBlob({ type: 'image/svg+xml' }))).to.include('png');
    scene.remove();
    expect(await failure(scene.toBlob({}))).to.include('no picture');
  });
});
