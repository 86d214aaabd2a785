import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  mountScene,
  readPixels,
  shaderTags,
  watchFrameRequests,
  watchGl,
} from '../../support/index.js';
import { expectNear, expectTriangle, pinhole, square } from './arithmetic.js';

const CORNERS = [
  [0, 0.7, 0.3],
  [-0.6, -0.5, 0],
  [0.8, -0.3, -0.4],
];
const triangle = (attributes = '', children = '') =>
  `<gl-mesh ${attributes} vertices="${CORNERS.map((corner) => corner.join(' '))}" components="3">${children}</gl-mesh>`;

describe('<gl-camera>', () => {
  const VIEWS = {
    '': {},
    'position="2 1 2" target="0 .2 0" fov="60"': { eye: [2, 1, 2], target: [0, 0.2, 0], fov: 60 },
    'position="1 -2 2" up="z"': { eye: [1, -2, 2], up: [0, 0, 1] },
    'position="0 3 0"': { eye: [0, 3, 0], up: [0, 0, -1] },
    'orthographic size="3" position="1 1 2"': { eye: [1, 1, 2], size: 3 },
    'rotation="0 0 90"': { up: [-1, 0, 0] },
    'transform="translate(.5 0 1)"': { eye: [0.5, 0, 4], target: [0.5, 0, 1] },
  };
  for (const [attributes, view] of Object.entries(VIEWS)) {
    it(`draws and projects as a pinhole does, with ${attributes || 'no attributes'}`, async () => {
      const scene = await mountScene(`<gl-camera ${attributes}></gl-camera>${triangle()}`, 'width="96"');
      const toPixel = pinhole({ ...view, width: 96 });
      expectTriangle(await readPixels(scene), CORNERS.map(toPixel));
      for (const corner of CORNERS) {
        expectNear(scene.project(corner), toPixel(corner));
        expectNear(scene.unproject(...toPixel(corner), corner), corner);
      }
      expectNear(scene.unproject(48, 32), view.target ?? [0, 0, 0]);
    });
  }

  it('follows its ancestors, and carries its children', async () => {
    const scene = await mountScene(
      `<gl-rotator axis="y" speed="30"><gl-camera><gl-group position="0 0 -1"></gl-group></gl-camera></gl-rotator>${triangle()}`,
      'paused time="1"',
    );
    const eye = [1.5, 0, 3 * Math.cos(Math.PI / 6)];
    expectTriangle(await readPixels(scene), CORNERS.map(pinhole({ eye })));
    scene.querySelector('gl-camera').position = '0 4 3';
    const carried = [...scene.querySelector('gl-group').worldMatrix.elements.slice(12, 15)];
    expectNear(carried, [eye[0] * 0.8, 3.2, eye[2] * 0.8]);
  });

  it('gives its matrices as they are now', async () => {
    const scene = await mountScene('<gl-camera fov="90" near="1" far="3"></gl-camera>', 'width="128"');
    const camera = scene.firstElementChild;
    camera.position = [0, 0, 7];
    expectNear([...camera.viewMatrix.elements], [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -7, 1]);
    expectNear([...camera.projectionMatrix.elements], [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0]);
  });

  it('is live: hiding, removing and changing kind', async () => {
    const scene = await mountScene(
      `<gl-camera></gl-camera><gl-camera position="2 0 2"></gl-camera>${triangle()}`,
    );
    const [first, second] = scene.children;
    expectTriangle(await readPixels(scene), CORNERS.map(pinhole({ eye: [2, 0, 2] })));
    second.hidden = true;
    expectTriangle(await readPixels(scene), CORNERS.map(pinhole()));
    first.setAttribute('bounds', '-2 -2 2 2');
    expectTriangle(await readPixels(scene), CORNERS.map(pinhole({ size: 4 })));
    first.removeAttribute('bounds');
    expectTriangle(await readPixels(scene), CORNERS.map(pinhole()));
    first.remove();
    expectTriangle(await readPixels(scene), CORNERS.map(pinhole({ size: 2 })));
  });

  it('serves only the pass that it is in', async () => {
    const scene = await mountScene(
      `<gl-pass id="seen"><gl-camera position="2 1 2"></gl-camera>${triangle()}</gl-pass>
      <gl-texture-quad src="#seen" scale="2" filter="nearest"></gl-texture-quad>`,
    );
    expectTriangle(await readPixels(scene), CORNERS.map(pinhole({ eye: [2, 1, 2] })));
  });

  for (const [attributes, message] of [
    ['bounds="0 10 0 10"', 'xmin ymin xmax ymax'],
    ['fov="180"', 'fov'],
    ['near="5" far="4"', '5 is not less than 4'],
    ['size="0"', 'size'],
  ]) {
    it(`refuses ${attributes}, and keeps drawing`, async () => {
      const scene = await mountScene(`<gl-camera ${attributes}></gl-camera>${triangle()}`);
      expectError(message);
      expectTriangle(await readPixels(scene), CORNERS.map(pinhole()));
    });
  }

  describe("with an author's vertex shader", () => {
    for (const factors of [
      '',
      'modelMatrix',
      'viewMatrix',
      'projectionMatrix',
      'viewMatrix modelMatrix',
      'projectionMatrix modelMatrix',
      'projectionMatrix viewMatrix',
      'projectionMatrix viewMatrix modelMatrix',
      'modelViewMatrix',
      'projectionMatrix modelViewMatrix',
      'viewProjMatrix',
      'viewProjMatrix modelMatrix',
      'mvpMatrix',
    ]) {
      it(`lands where a built-in shape would, taking ${factors || 'no matrix'}`, async () => {
        const names = factors.split(' ').filter(Boolean);
        const vertex = `attribute vec4 a_Position; ${names.map((name) => `uniform mat4 ${name};`).join('')}
          void main() { gl_Position = ${[...names, 'a_Position'].join(' * ')}; }`;
        const scene = await mountScene(
          `<gl-camera position="1 1 3"></gl-camera>${triangle('position=".3 0 0" rotation="90"', shaderTags({ vertex }))}`,
        );
        const placed = CORNERS.map(([x, y, z]) => [0.3 - y, x, z]);
        expectTriangle(await readPixels(scene), placed.map(pinhole({ eye: [1, 1, 3] })));
      });
    }
  });

  describe('in 3D', () => {
    it('tests depth, and blends from back to front from either side', async () => {
      const scene = await mountScene(
        `<gl-camera></gl-camera>${square('color="red" opacity=".5" position="0 0 .5"')}
        ${square('color="blue" opacity=".5"')}${square('color="lime" position=".3 0 1" scale=".2"')}
        ${square('color="white" position=".3 0 .8" scale=".3"')}`,
        'clear-color="black"',
      );
      const picture = await readPixels(scene);
      expectPixel(picture, 30, 32, [128, 0, 64]);
      expectPixel(picture, ...pinhole()([0.3, 0, 1]), 'lime');
      scene.firstElementChild.position = '0 0 -3';
      expectPixel(await readPixels(scene), 33, 32, [64, 0, 128]);
    });

    it('leaves out what it cannot see, and nothing else', async () => {
      const fragment = 'void main() { gl_FragColor = vec4(1); }';
      const places = ['0 0 0', '1.6 0 0', '1.9 0 0', '0 -1.9 0', '0 0 4'];
      const scene = await mountScene(
        `<gl-camera></gl-camera>${places.map((place) => square(`position="${place}"`, shaderTags({ fragment }))).join('')}`,
      );
      expect(scene.stats.drawCalls).to.equal(2);
      expectPixel(await readPixels(scene), 63, 32, 'white');
      expect(scene.project([0, 0, 4])).to.equal(null);
    });

    for (const scale of [1e-4, 1e6]) {
      it(`chooses near and far to suit a scene ${scale} across`, async () => {
        const scene = await mountScene(
          `<gl-camera position="0 0 ${3 * scale}"></gl-camera>${triangle(`scale="${scale}"`)}`,
        );
        expectTriangle(await readPixels(scene), CORNERS.map(pinhole()));
      });
    }
  });

  describe('with bounds', () => {
    it('maps data units, upside down if asked, and paints in document order', async () => {
      const scene = await mountScene(
        `<gl-camera bounds="0 100 8 0"></gl-camera>${square('color="red" position="2 25 5" scale="4 50"')}
        ${square('color="blue" position="1 25 -5" scale="2 50"')}`,
      );
      const picture = await readPixels(scene);
      expect(countPixels(picture)).to.equal(32 * 32);
      expectPixel(picture, 0, 0, 'blue');
      expectPixel(picture, 31, 31, 'red');
      expectNear(scene.unproject(16, 48), [2, 75, 0]);
    });

    it("keeps squares square under the scene's fit", async () => {
      const scene = await mountScene(
        `<gl-camera bounds="-1 -1 1 1"></gl-camera>${square()}`,
        'width="128" fit="contain"',
      );
      expect(countPixels(await readPixels(scene))).to.equal(32 * 32);
      scene.fit = 'cover';
      expect(countPixels(await readPixels(scene))).to.equal(64 * 64);
    });

    it('is exact at timestamps, and pans without uploading', async () => {
      const markup = (x) =>
        `<gl-camera bounds="${x - 1} -1 ${x + 1} 1"></gl-camera>${triangle(`position="${x} 0"`)}`;
      const far = 1.7e12;
      const scene = await mountScene(markup(far));
      const near = await mountScene(markup(0));
      const gl = watchGl();
      scene.firstElementChild.bounds = [far - 0.75, -1, far + 1.25, 1];
      near.firstElementChild.bounds = [-0.75, -1, 1.25, 1];
      expectSamePicture(await readPixels(scene), await readPixels(near));
      expect(gl.count(/^(buffer|tex)(Sub)?(Data|Image)/)).to.equal(0);
    });
  });

  describe('with auto-frame', () => {
    const touchesEdge = (picture) =>
      countPixels(
        picture,
        (pixel, x, y) => pixel[3] && (x % (picture.width - 1)) * (y % (picture.height - 1)) === 0,
      );
    async function expectFramed(scene, least) {
      const picture = await readPixels(scene);
      expect(touchesEdge(picture)).to.equal(0);
      expect(countPixels(picture)).to.be.above(least);
    }

    for (const kind of ['', 'orthographic']) {
      it(`fits ${kind || 'perspective'} contents that arrive later, in a narrow scene, and then rests`, async () => {
        const scene = await mountScene(`<gl-camera auto-frame ${kind}></gl-camera>`, 'height="128"');
        scene.insertAdjacentHTML('beforeend', square('position="5000 20 -70" scale="300"'));
        await expectFramed(scene, 38 * 38);
        expectNear(scene.firstElementChild.target, [5000, 20, -70]);
        await frames(2);
        const requests = watchFrameRequests();
        await frames(3);
        expect(requests.count).to.equal(0);
      });
    }

    it('holds a whole turn of a rotator, without following it', async () => {
      const scene = await mountScene(
        `<gl-camera auto-frame></gl-camera><gl-rotator>${square('position="2 0"')}</gl-rotator>`,
        'paused',
      );
      const { position } = scene.firstElementChild;
      for (const time of [0, 3, 7.5]) {
        scene.time = time;
        await expectFramed(scene, 80);
        expectNear(scene.firstElementChild.position, position);
      }
    });

    it('fits a ball closely', async () => {
      const scene = await mountScene('<gl-camera auto-frame></gl-camera><gl-sphere scale="7"></gl-sphere>');
      await expectFramed(scene, Math.PI * 28 * 28);
    });

    it('fits 2D data', async () => {
      const scene = await mountScene(
        `<gl-camera auto-frame pan-zoom></gl-camera>${square('position="100 5" scale="200 2"')}`,
      );
      expectNear(scene.firstElementChild.bounds, [-10, 3.9, 210, 6.1]);
      await expectFramed(scene, 57 * 57);
    });
  });
});
