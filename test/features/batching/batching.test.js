import '../../../src/entries/index.js';
import {
  expect,
  expectSamePicture,
  mountScene,
  readPixels,
  solid,
  toUrl,
  watchGl,
} from '../../support/index.js';
import { cover, create, expectCenter, fragment } from '../../core/scenes.js';
import { colorOf, paintSquares, placeOf, range, square } from '../../core/squares.js';

describe('batches', () => {
  it('draw different small shapes in one call, in document order', async () => {
    const scene = await mountScene(
      range(600)
        .map((i) => square(i))
        .join(''),
    );
    expectSamePicture(await readPixels(scene), await readPixels(paintSquares(range(600))));
    expect(scene.stats.drawCalls).to.equal(1);
  });

  it("keep that order around a shape with the author's shader", async () => {
    const own = fragment('uniform vec4 u_color; void main() { gl_FragColor = u_color; }');
    const scene = await mountScene(
      range(90)
        .map((i) => square(i, i === 45 ? own : ''))
        .join(''),
    );
    expectSamePicture(await readPixels(scene), await readPixels(paintSquares(range(90))));
    expect(scene.stats.drawCalls).to.equal(3);
  });

  for (const [textures, calls] of [
    [8, 1],
    [9, 12],
  ]) {
    it(`draw sprites over ${textures} textures in ${calls}`, async () => {
      const color = (i) => colorOf(i % textures);
      const scene = await mountScene(
        range(96)
          .map((i) => `<gl-texture-quad ${placeOf(i)} src="${toUrl(solid(color(i)))}"></gl-texture-quad>`)
          .join(''),
      );
      expectSamePicture(await readPixels(scene), await readPixels(paintSquares(range(96), color)));
      expect(scene.stats.drawCalls).to.equal(calls);
    });
  }

  it('upload the vertices of only the shapes that are added', async () => {
    const scene = await mountScene(
      range(600)
        .map((i) => square(i))
        .join(''),
    );
    const gl = watchGl();
    scene.children[300].replaceWith(create(square(603)));
    await scene.renderComplete;
    const floats = gl.named(/^buffer/).filter(({ args }) => args[0] === WebGL2RenderingContext.ARRAY_BUFFER);
    expect(floats.map(({ name, args }) => [name, args[4]])).to.eql([['bufferSubData', 4 * 16]]);
    expectSamePicture(await readPixels(scene), await readPixels(paintSquares(range(600).with(300, 603))));
  });

  it('follow a perspective transform as it comes and goes', async () => {
    const scene = await mountScene(`<gl-group>${square(0)}${square(7)}</gl-group>`);
    const before = await readPixels(scene);
    // Dividing by a w of 2 halves the picture.
    scene.firstElementChild.transform = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2];
    const halved = await mountScene(`<gl-group scale="0.5">${square(0)}${square(7)}</gl-group>`);
    expectSamePicture(await readPixels(scene), await readPixels(halved));
    scene.firstElementChild.transform = null;
    expectSamePicture(await readPixels(scene), before);
    expect(scene.stats.drawCalls).to.equal(1);
  });

  it('use 32-bit indices for index 65535', async () => {
    const scene = await mountScene('<gl-mesh color="red" vertices="" indices="0 1 65535"></gl-mesh>');
    const vertices = new Float32Array(2 * 65536);
    vertices.set([-1, -1, 3, -1]);
    vertices.set([-1, 3], 2 * 65535);
    scene.firstElementChild.vertices = vertices;
    await expectCenter(scene, 'red');
  });

  for (const [blend, expected] of [
    ['normal', [153, 51, 51]],
    ['premultiplied', [153, 51, 51]],
    ['add', [179, 102, 102]],
    ['multiply', [51, 51, 51]],
  ]) {
    it(`blend by "${blend}", with built-in and authors' shaders alike`, async () => {
      const own = fragment('void main() { gl_FragColor = vec4(1, 0, 0, 1); }');
      for (const shader of ['', own]) {
        const scene = await mountScene(
          cover(`color="red" opacity="0.5" blend="${blend}"`, shader),
          'clear-color="0.2 0.4 0.4"',
        );
        await expectCenter(scene, expected, 2);
      }
    });
  }

  it('test depth without a camera only where asked', async () => {
    const scene = await mountScene(
      cover('color="red" position="0 0 -.5" depth-test') + cover('color="blue" depth-test'),
    );
    await expectCenter(scene, 'red');
    scene.firstElementChild.depthWrite = false;
    await expectCenter(scene, 'blue');
  });
});
