import '../../../src/entries/index.js';
import { expect, expectPixel, mountScene, readPixels, serve } from '../../support/index.js';

describe('a model that loads under a camera', () => {
  it('is framed, and picked as one element', async () => {
    const url = await serve('far.obj', 'v 90 -10 5\nv 110 -10 5\nv 100 10 5\nf 1 2 3\n');
    const scene = await mountScene(
      `<gl-camera auto-frame></gl-camera><gl-model src="${url}" color="red" unlit></gl-model>`,
    );
    const picture = await readPixels(scene);
    const [x, y] = scene.project([100, -2, 5]);
    expect(x).to.be.closeTo(32, 1);
    expect(picture.data[4 * (64 * Math.floor(y) + 32)]).to.be.above(100);
    expectPixel(picture, 1, 1, [0, 0, 0, 0]);
    const { element, point } = scene.pick(x, y);
    expect(element).to.equal(scene.lastElementChild);
    [100, -2, 5].forEach((part, axis) => expect(point[axis]).to.be.closeTo(part, 0.1));
    expect(scene.pick(1, 1)).to.equal(null);
  });
});
