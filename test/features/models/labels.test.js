import '../../../src/entries/index.js';
import { expectNear } from '../camera/arithmetic.js';
import { hasBox, label, middleOf } from '../pointer/support.js';
import { expect, expectError, frames, mountScene } from '../../support/index.js';
import { Gltf, mountModel } from './fixtures.js';

describe('<gl-label node>', () => {
  it("follows a node as it moves, with its position in the node's space", async () => {
    const file = new Gltf().square({}, { node: { name: 'Hand', scale: [0.5, 0.5, 0.5] } });
    file.animate('a', 0, 'translation', [0, 2], [0, 0, 0, 1, 0, 0]);
    const inside = `<gl-group>${label('node="hand" position="0 1"')}</gl-group>`;
    const scene = await mountModel(file, {
      inside,
      attributes: 'animation position="-.5 0"',
      scene: 'paused',
    });
    const element = scene.querySelector('gl-label');
    expectNear(middleOf(element, scene), [16, 16], 0.05);
    scene.time = 1.5;
    await scene.renderComplete;
    expectNear(middleOf(element, scene), [40, 16], 0.05);
  });

  it('hides without its node, and says why', async () => {
    const file = new Gltf().square({}, { node: { name: 'Hand' } });
    const scene = await mountModel(file, { inside: label('node="Hand"') });
    const element = scene.querySelector('gl-label');
    element.setAttribute('node', 'Foot');
    await scene.renderComplete;
    await frames(2);
    expectError('<gl-label> node', 'no node "Foot"; it has Hand');
    expect(hasBox(element)).to.equal(false);
    await mountScene(label('node="Hand"'));
    await frames(2);
    expectError('needs a <gl-model>');
  });

  it("with occlude, is not hidden by the mesh round its node's origin", async () => {
    const file = new Gltf();
    const POSITION = file.accessor([-1, 1, 0.5, -1, -1, 0.5, 1, 1, 0.5, 1, -1, 0.5], 3);
    file.square({}, { node: { name: 'Shell' }, attributes: { POSITION } });
    file.json.scenes[0].nodes.push(file.add('nodes', { name: 'Core' }));
    const inside = ['node="Shell"', 'node="Shell" position=".2 0"', 'node="Core"'].map((each) =>
      label(`occlude ${each}`),
    );
    const scene = await mountModel(file, { inside: inside.join('') });
    expect([...scene.querySelectorAll('gl-label')].map(hasBox)).to.eql([true, false, false]);
  });
});
