import { Matrix4 } from '../../src/entries/index.js';
import {
  expect,
  expectError,
  expectPixel,
  insert,
  mountScene,
  readPixels,
  takeErrors,
  watchGl,
} from '../support/index.js';
import { cover, expectCenter } from './scenes.js';

describe('attributes and properties', () => {
  it('return parsed values, and the default once removed', async () => {
    const scene = await mountScene(
      '<gl-rotator position="1, 2" rotation=".25turn" speed="1turn" axis="Y"></gl-rotator>',
    );
    const rotator = scene.firstElementChild;
    expect([rotator.position, rotator.rotation, rotator.speed, rotator.axis]).to.eql([
      [1, 2, 0],
      [0, 0, 90],
      360,
      [0, 1, 0],
    ]);
    for (const name of rotator.getAttributeNames()) rotator.removeAttribute(name);
    expect([rotator.position, rotator.rotation, rotator.speed, rotator.axis]).to.eql([
      [0, 0, 0],
      [0, 0, 0],
      30,
      [0, 0, 1],
    ]);
  });

  it('take what frameworks assign', async () => {
    const scene = await mountScene(cover('color="red"'), 'paused="false"');
    const mesh = scene.firstElementChild;
    expect(scene.paused).to.equal(false);
    Object.assign(scene, { paused: '', width: '32', maxFps: '' });
    Object.assign(mesh, {
      scale: '2',
      position: '0,0',
      opacity: '',
      color: undefined,
      mode: 'TRIANGLE_STRIP',
      cull: null,
    });
    expect([scene.paused, scene.width, scene.maxFps]).to.eql([true, 32, undefined]);
    expect([mesh.scale, mesh.opacity, mesh.mode, mesh.cull]).to.eql([[2, 2, 2], 1, 'triangle-strip', 'none']);
    await expectCenter(scene, [128, 128, 128]);
  });

  it('keep what was assigned before the element was upgraded', async () => {
    const template = document.createElement('template');
    template.innerHTML = '<gl-mesh></gl-mesh>';
    const mesh = template.content.firstElementChild;
    Object.assign(mesh, {
      vertices: [
        [-1, -1],
        [3, -1],
        [-1, 3],
      ],
      uniforms: { tone: 'lime' },
    });
    mesh.fragmentShader = 'uniform vec4 tone; void main() { gl_FragColor = tone; }';
    const scene = await mountScene('');
    scene.append(mesh);
    await expectCenter(scene, 'lime');
  });

  it('upload an array again when it is assigned again, and keep its grouping', async () => {
    const scene = await mountScene(
      '<gl-mesh color="red" vertices="2 2 0, 3 2 0, 2 3 0, 2 2 0, 3 2 0, 2 3 0"></gl-mesh>',
    );
    const mesh = scene.firstElementChild;
    const { vertices } = mesh;
    vertices.splice(0, 9, -1, -1, 0, 3, -1, 0, -1, 3, 0);
    mesh.vertices = vertices;
    await expectCenter(scene, 'red');
  });

  it('raise one error for a bad value, and draw with the default', async () => {
    const scene = await mountScene(cover('id="a" color="red" position="left"'));
    expect(expectError('<gl-mesh id="a">', 'position', 'left').target.id).to.equal('a');
    expect(scene.errors.map(({ element }) => element.id)).to.eql(['a']);
    await expectCenter(scene, 'red');
    scene.firstElementChild.position = [0, 0];
    expect(scene.errors).to.eql([]);
  });

  it('reach a listener that is added after the markup', async () => {
    const scene = insert('<gl-scene><gl-triangle mode="squares"></gl-triangle></gl-scene>').firstElementChild;
    const heard = [];
    scene.addEventListener('gl-error', ({ detail }) => heard.push(detail.message));
    await scene.renderComplete;
    expect(heard).to.eql([takeErrors()[0].message]);
  });

  it('give a world matrix that is up to date at once', async () => {
    const scene = await mountScene('<gl-rotator position="1 0" speed="45"></gl-rotator>', 'paused time="2"');
    const group = scene.firstElementChild.appendChild(document.createElement('gl-group'));
    Object.assign(group, { position: [2, 0, 0], scale: 3, transform: 'translate(0 0 5)' });
    const expected = new Matrix4().translate(1, 0, 0).rotate(90, 0, 0, 1).translate(2, 0, 5).scale(3, 3, 3);
    group.worldMatrix.elements.forEach((value, i) => expect(value).to.be.closeTo(expected.elements[i], 1e-6));
  });

  it('upload one row of a table when one shape of many moves', async () => {
    const scene = await mountScene(
      '<gl-triangle scale="0.1" position="-0.9 -0.9"></gl-triangle>'.repeat(2000),
    );
    const gl = watchGl();
    Object.assign(scene.children[1000], { position: [0, 0], scale: 1 });
    await scene.renderComplete;
    expect(
      gl.named(/^(buffer|tex)(Sub)?(Data|Image2D)/).map(({ name, args }) => [name, args[4], args[5]]),
    ).to.eql([['texSubImage2D', 3, 1]]);
    expectPixel(await readPixels(scene), 32, 32, [128, 128, 128]);
  });
});
