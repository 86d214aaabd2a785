import '../../../src/entries/index.js';
import { cover, create, expectCenter, fragment } from '../scenes.js';
import { expect, expectError, mountScene, readPixels, takeErrors } from '../../support/index.js';

const RED = cover('color="red"');

describe('input past a limit', () => {
  for (const [markup, ...words] of [
    ['<gl-mesh count="2000000000"></gl-mesh>', 'count', '50000000'],
    ['<gl-triangle instances="40000000"></gl-triangle>', 'limit', '50000000'],
    ['<gl-triangle indices="0 1 4000000000"></gl-triangle>', 'index 4000000000', '3 vertices'],
    ['<gl-triangle first="2" count="3"></gl-triangle>', 'first and count'],
    ['<gl-triangle colors="red, blue"></gl-triangle>', '2 colors', '3 vertices'],
    ['<gl-pass width="100000"></gl-pass>', 'width', '8192'],
    ['<gl-pass width="8192" height="8192" type="float"></gl-pass>', 'limit'],
    ['<gl-group><gl-texture data="1 1 1 1" width="99999"></gl-texture></gl-group>', 'width', '16384'],
  ]) {
    it(`is refused in ${markup}, and the rest draws`, async () => {
      const scene = await mountScene(markup + RED);
      expectError(...words);
      await expectCenter(scene, 'red');
    });
  }

  it('is refused in a list of indices', async () => {
    const scene = await mountScene('<gl-triangle></gl-triangle>' + RED);
    scene.firstElementChild.indices = new Uint8Array(50_000_001);
    await expectCenter(scene, 'red');
    expectError('limit');
  });

  it('gives a scene that is too large a smaller drawing buffer', async () => {
    const scene = await mountScene(RED, 'width="30000" height="30"');
    const { width, height } = await readPixels(scene);
    expect(width).to.be.at.most(16384);
    expect(width / height).to.be.closeTo(1000, 100);
    await expectCenter(scene, 'red');
  });
});

describe('large input below the limits', () => {
  it('may nest 2,000 deep', async () => {
    const scene = await mountScene('');
    let tip = scene;
    for (let depth = 0; depth < 2000; depth++)
      tip = tip.appendChild(create('<gl-group position="0.001 0"></gl-group>'));
    const shape = tip.appendChild(create('<gl-triangle color="lime" position="-2 0"></gl-triangle>'));
    await expectCenter(scene, 'lime');
    expect(shape.worldMatrix.elements[12]).to.be.closeTo(0, 1e-6);
  });

  it('may put 20,000 shapes in, each before the last', async () => {
    const scene = await mountScene(RED);
    const triangle = create('<gl-triangle scale="0.01"></gl-triangle>');
    for (let i = 0; i < 20_000; i++) scene.prepend(triangle.cloneNode());
    await expectCenter(scene, 'red');
  });
});

describe('show-errors', () => {
  it('shows shader text, URLs and names as text, until they are mended', async () => {
    const scene = await mountScene(
      `${cover('', fragment('void main() { <b>bold</b>; }'))}<gl-texture-quad id="<i>" src="/served/none/<u>.png"></gl-texture-quad>`,
      'show-errors',
    );
    const panel = scene.shadowRoot.querySelector('[part=errors]');
    expect(takeErrors().length).to.equal(2);
    expect(panel.textContent).to.include('<b>bold</b>').and.include('id="<i>"').and.include('.png');
    expect([panel.children.length, panel.offsetHeight > 0]).to.eql([0, true]);
    scene.querySelector('script').textContent = 'void main() { gl_FragColor = vec4(1); }';
    scene.lastElementChild.remove();
    await scene.renderComplete;
    expect(panel.offsetHeight).to.equal(0);
  });
});
