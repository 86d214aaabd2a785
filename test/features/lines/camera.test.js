import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  mountScene,
  readPixels,
  watchGl,
} from '../../support/index.js';
import './support.js';

const NOW = 1798893450123;

const plot = (x) => `
  <gl-camera bounds="${x} 0 ${x + 64} 64"></gl-camera>
  <gl-line vertices="${x - 1e10} 60, ${x + 1e10} 60" width="2" color="teal"></gl-line>
  <gl-line vertices="${x + 4} 4, ${x + 20} 4, NaN NaN, ${x + 30} 4, ${x + 60} 4" width="4" opacity="0.5"></gl-line>
  <gl-line vertices="${x + 4} 12, ${x + 60} 12" width="4" dash="10"></gl-line>
  <gl-points vertices="${x - 1e10} 0, ${x + 10.25} 30, ${x + 50} 30" size="12" color="red"></gl-points>
  <gl-path d="M${x + 20} 40h24v12h-24z" stroke="blue" stroke-width="4"></gl-path>`;

describe('plots under a camera', () => {
  it('draws timestamps as it draws small numbers, and pans them without an upload', async () => {
    const [near, far] = [await mountScene(plot(0)), await mountScene(plot(NOW))];
    const gl = watchGl();
    near.querySelector('gl-camera').bounds = [3, 0, 67, 64];
    far.querySelector('gl-camera').bounds = [NOW + 3, 0, NOW + 67, 64];
    expectSamePicture(await readPixels(far), await readPixels(near), { tolerance: 4 });
    expect(gl.count(/^buffer(Sub)?Data|^texImage/)).to.equal(0);
  });

  it('picks by what is covered, and tells the point or segment', async () => {
    const scene = await mountScene(plot(NOW));
    const pick = (x, y) => {
      const hit = scene.pick(x + 0.5, 64 - y - 0.5);
      return hit && `${hit.element.localName} ${hit.index ?? 0}`;
    };
    expect([pick(10, 30), pick(53, 30), pick(55, 35)]).to.eql(['gl-points 1', 'gl-points 2', null]);
    expect([pick(10, 4), pick(25, 4), pick(40, 5), pick(40, 7)]).to.eql([
      'gl-line 0',
      null,
      'gl-line 3',
      null,
    ]);
    expect([pick(8, 12), pick(18, 12), pick(28, 12)]).to.eql(['gl-line 0', null, 'gl-line 0']);
    expect([pick(30, 46), pick(18, 46), pick(16, 46)]).to.eql(['gl-path 0', 'gl-path 3', null]);
  });

  it('hides what is behind, in any order, and keeps a tilted outline over its fill', async () => {
    const picture = await readPixels(
      await mountScene(`
        <gl-camera></gl-camera>
        <gl-line vertices="-1 0 1, 1 0 1" width="6" color="lime"></gl-line>
        <gl-points vertices="0 0 0" size="20" color="red"></gl-points>
        <gl-curve x="0" y="9 * t - 4" z="-1" width="6" color="blue"></gl-curve>`),
    );
    expectPixel(picture, 32, 32, 'lime');
    expectPixel(picture, 32, 25, 'red');
    expectPixel(picture, 32, 5, 'blue');
    const outlined = async (color) => {
      const path = `<gl-path d="M-.8 -.8H.8V.8H-.8Z" rotation="-50 0 0" color="${color}" stroke="blue" stroke-width="6"></gl-path>`;
      return countPixels(
        await readPixels(await mountScene(`<gl-camera></gl-camera>${path}`)),
        ([, , blue, alpha]) => blue === 255 && alpha === 255,
      );
    };
    expect(await outlined('red')).to.equal(await outlined('none'));
  });

  it('draws a line again through gl-use', async () => {
    const scene = await mountScene(`
      <gl-group id="a"><gl-path d="M-1 0H1" stroke="red" stroke-width="2" position="0 0.5"></gl-path></gl-group>
      <gl-use href="#a" position="0 -1"></gl-use>`);
    const picture = await readPixels(scene);
    expectPixel(picture, 32, 16, 'red');
    expectPixel(picture, 32, 48, 'red');
  });
});
