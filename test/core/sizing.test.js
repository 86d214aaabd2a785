import '../../src/entries/index.js';
import {
  expect,
  expectPixel,
  frames,
  insert,
  itWith,
  mount,
  readPixels,
  release,
  screenshot,
  serve,
  setViewport,
  solid,
  toPng,
  until,
} from '../support/index.js';
import { cover } from './scenes.js';

const boxOf = (scene) => [scene.offsetWidth, scene.offsetHeight];
const bufferOf = (scene) => {
  const { width, height } = scene.shadowRoot.querySelector('canvas');
  return [width, height];
};

describe('the size of a scene', () => {
  for (const [attributes, size] of [
    ['', [300, 150]],
    ['width="120" height="90"', [120, 90]],
    ['width="120px"', [120, 60]],
    ['width="120" height="90" style="width: 40px"', [40, 30]],
    ['width="120" height="90" style="width: 40px; height: 70px"', [40, 70]],
    ['style="height: 50px"', [100, 50]],
    ['style="display: block"', [300, 150]],
  ]) {
    it(`is ${size.join('×')} with ${attributes || 'nothing'}`, async () => {
      const scene = await mount(`<gl-scene ${attributes}></gl-scene>`);
      expect([boxOf(scene), bufferOf(scene)]).to.eql([size, size]);
    });
  }

  it('shrinks in a grid cell, as a picture does', async () => {
    const scene = await mount(
      '<div style="display: grid; width: 100px"><p><gl-scene width="460" height="230" style="width: 100%"></gl-scene></p></div>',
    );
    expect(boxOf(scene)).to.eql([100, 50]);
  });

  it('leaves padding and border out of the drawing buffer', async () => {
    const scene = await mount(
      '<gl-scene width="40" height="20" style="padding: 5px; border: 2px solid"></gl-scene>',
    );
    expect([boxOf(scene), bufferOf(scene)]).to.eql([
      [54, 34],
      [40, 20],
    ]);
  });

  for (const [test, pixelRatio, expected] of [
    [itWith('fractionalPixelRatio'), 1.5, [60, 30]],
    [it, 3, [80, 40]],
  ]) {
    test(`follows a pixel ratio of ${pixelRatio}, up to 2`, async () => {
      const scene = await mount('<gl-scene width="40" height="20"></gl-scene>');
      await setViewport({ pixelRatio });
      await scene.renderComplete;
      expect(bufferOf(scene)).to.eql(expected);
    });
  }

  it('has a pixel for each of the screen under CSS zoom, also as that changes', async () => {
    const scene = await mount(
      '<div style="zoom: 1.5"><gl-scene width="40" height="20" style="zoom: 2"></gl-scene></div>',
    );
    expect(bufferOf(scene)).to.eql([120, 60]);
    await frames(2);
    scene.parentNode.style.zoom = 1;
    await until(() => bufferOf(scene).join() === '80,40');
  });

  it('keeps its last size while hidden, until its attributes give another', async () => {
    const scene = await mount(`<gl-scene style="width: 500px">${cover('color="red"')}</gl-scene>`);
    scene.hidden = true;
    await frames(2);
    expect(await createImageBitmap(await scene.toBlob())).to.include({ width: 500, height: 250 });
    expect(scene.pick(450, 200)?.element).to.equal(scene.firstElementChild);
    expect(scene.project([1, -1])).to.eql([500, 250]);
    scene.width = 40;
    expect(await createImageBitmap(await scene.toBlob())).to.include({ width: 40, height: 20 });
  });

  itWith('fractionalPixelRatio')('does not grow in a flex parent at pixel ratio 1.25', async () => {
    await setViewport({ pixelRatio: 1.25 });
    const scene = await mount(
      '<div style="display: flex; width: 203px"><gl-scene style="flex: 1; min-width: 0; height: 100%"></gl-scene></div>',
    );
    await frames(3);
    const [box, { frames: drawn }] = [boxOf(scene), scene.stats];
    await frames(6);
    expect([boxOf(scene), scene.stats.frames]).to.eql([box, drawn]);
    expect(box[0]).to.equal(203);
    expect(box[1]).to.be.within(101, 102);
  });

  it('draws at its real size in a tab that is revealed later', async () => {
    const tab = insert(
      `<div hidden style="width: 80px"><gl-scene style="width: 100%">${cover('color="red"')}</gl-scene></div>`,
    ).firstElementChild;
    await frames(2);
    tab.hidden = false;
    await frames(4);
    expect(bufferOf(tab.firstElementChild)).to.eql([80, 40]);
    expectPixel(await screenshot(tab.firstElementChild), 70, 30, 'red');
  });

  it('is never blank while its width changes', async () => {
    const scene = await mount(`<gl-scene width="40" height="40">${cover('color="red"')}</gl-scene>`);
    for (let width = 50; width <= 80; width += 10) {
      scene.style.width = `${width}px`;
      await frames();
      expectPixel(await screenshot(scene), width - 3, width - 3, 'red');
    }
    await frames(2);
    expect(bufferOf(scene)).to.eql([80, 80]);
  });

  for (const [fit, inside, outside] of [
    ['contain', [46, 20], [54, 20]],
    ['cover', [58, 38], [62, 20]],
  ]) {
    it(`keeps a square square with fit="${fit}"`, async () => {
      const scene = await mount(
        `<gl-scene width="80" height="40" fit="${fit}"><gl-texture-quad color="red"></gl-texture-quad></gl-scene>`,
      );
      const picture = await readPixels(scene);
      expectPixel(picture, ...inside, 'red');
      expectPixel(picture, ...outside, [0, 0, 0, 0]);
    });
  }

  it('shows the poster until the first whole picture, and the overlay over that', async () => {
    const url = await serve('slow.png', await toPng(solid('lime')), { held: true });
    const scene = insert(`<gl-scene width="40" height="40" alt="Grass">
      <div slot="poster" style="background: blue"></div>
      <div slot="overlay" style="background: red; width: 10px; height: 10px"></div>
      <gl-texture-quad scale="2" src="${url}"></gl-texture-quad></gl-scene>`).firstElementChild;
    await frames(3);
    expectPixel(await screenshot(scene), 20, 20, 'blue');
    await release(url);
    await scene.renderComplete;
    const picture = await screenshot(scene);
    expectPixel(picture, 20, 20, 'lime');
    expectPixel(picture, 5, 5, 'red');
    expect(scene.shadowRoot.querySelector('[role=img]').ariaLabel).to.equal('Grass');
  });
});
