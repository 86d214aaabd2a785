import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  quadrants,
  readPixels,
  shaderTags,
  toUrl,
  until,
} from '../../support/index.js';
import { inspect, toNumbers } from './support.js';

const PAIR = `<gl-triangle id="left" position="-0.5 0" color="red"></gl-triangle>
  <gl-triangle id="right" position="0.5 0" colors="red, lime, blue"></gl-triangle>`;
const codeOf = (panel) =>
  panel
    .all('.line')
    .map((line) => line.textContent.replace('\n', ''))
    .join('\n');

describe('the inspector’s Code view', () => {
  it('shows the page of toWebGL, or one tag’s part of it', async () => {
    const panel = await inspect(PAIR, 'code');
    expect(codeOf(panel)).to.equal((await panel.scene.toWebGL()).trimEnd());
    panel.inspector.selected = '#right';
    await panel.ready();
    expect(codeOf(panel)).to.include('translate(0.5, 0)').and.not.include('translate(-0.5, 0)');
  });

  it('follows edits', async () => {
    const panel = await inspect(PAIR, 'code');
    panel.scene.firstElementChild.position = [0.125, 0.25];
    await until(() => codeOf(panel).includes('translate(0.125, 0.25)'));
    panel.scene.lastElementChild.remove();
    await until(() => !codeOf(panel).includes('right') && panel.all('[role=treeitem]').length === 2);
  });
});

describe('the inspector’s Data view', () => {
  it('shows vertices, indices, matrices, and where each uniform came from', async () => {
    const fragment = `uniform float u_a, u_b, u_unset, time;
      void main() { gl_FragColor = vec4(u_a, u_b, u_unset + time, 1.0); }`;
    const panel = await inspect(
      `<gl-group id="all" u_a="0.5"><gl-mesh vertices="0 0, 1 0, 1 0.75, 0 1" indices="0 1 2, 0 2 3" position="0.25 0">
        <gl-uniform name="u_b" value="0.125"></gl-uniform>${shaderTags({ fragment })}</gl-mesh></gl-group>`,
      'data',
      'paused time="2"',
    );
    expect(panel.rows('Vertices').map(([, position]) => position)).to.eql(['0 0', '1 0', '1 0.75', '0 1']);
    expect(panel.rows('Indices').map(([, corners]) => corners)).to.eql(['0 1 2', '0 2 3']);
    expect(panel.rows('Uniforms')).to.deep.include.members([
      ['float u_a', '0.5', 'The attribute u_a of <gl-group id="all">'],
      ['float u_b', '0.125', '<gl-uniform>'],
      ['float u_unset', '0', 'Nothing sets it, so it is 0'],
      ['float time', '2', 'Built in: the scene’s clock'],
    ]);
    expect(toNumbers(panel.text('figure .matrix').split('\n')[0]).slice(0, 4)).to.eql([1, 0, 0, 0.25]);
  });

  it('pages a large buffer', async () => {
    const panel = await inspect('<gl-mesh mode="points"></gl-mesh>', 'data');
    panel.scene.firstElementChild.vertices = Float32Array.from({ length: 200_000 }, (_, i) => i + 2);
    await until(() => panel.text().includes('100,000 vertices'));
    await panel.press('Next vertices');
    expect(panel.rows('Vertices')).to.have.length(12);
    expect(panel.rows('Vertices')[0]).to.eql(['12', '26 27']);
    await panel.set('Page', 1e6);
    expect(panel.rows('Vertices').at(-1)).to.eql(['99,999', '200000 200001']);
  });

  it('shows textures and passes as thumbnails', async () => {
    const panel = await inspect(
      `<gl-pass id="inner" width="16" height="16"><gl-texture-quad src="${toUrl(quadrants())}" scale="2"></gl-texture-quad></gl-pass>
      <gl-texture-quad src="#inner"></gl-texture-quad>`,
      'data',
    );
    const thumbnails = panel.all('figure canvas');
    expect(thumbnails).to.have.length(2);
    for (const thumbnail of thumbnails) {
      const picture = await readPixels(thumbnail);
      expectPixel(picture, 4, 4, 'red');
      expectPixel(picture, 12, 12, 'yellow');
    }
  });
});

describe('the inspector’s Steps view', () => {
  it('builds the frame up draw by draw', async () => {
    const panel = await inspect(PAIR, 'steps');
    expectSamePicture(await panel.picture(), await readPixels(panel.scene));
    await panel.press('Previous step');
    expect(panel.text()).to.include('Step 2 of 3. <gl-triangle id="left"> draws into the canvas.');
    const picture = await panel.picture();
    panel.scene.lastElementChild.remove();
    expectSamePicture(picture, await readPixels(panel.scene));
  });

  it('shows a varying as colour', async () => {
    const shaders = (color) =>
      shaderTags({
        vertex:
          'attribute vec4 position; varying vec2 v_at; void main() { v_at = position.xy + 0.5; gl_Position = position; }',
        fragment: `precision highp float; varying vec2 v_at; void main() { gl_FragColor = vec4(${color}, 0.0, 1.0); }`,
      });
    const panel = await inspect(`<gl-triangle>${shaders('v_at.yx * 0.5')}</gl-triangle>`, 'steps');
    await panel.set('Show', 'v_at');
    const picture = await panel.picture();
    panel.scene.firstElementChild.innerHTML = shaders('v_at');
    expectSamePicture(picture, await readPixels(panel.scene), { tolerance: 1 });
  });

  it('draws the edges of triangles', async () => {
    const panel = await inspect(
      '<gl-mesh vertices="-0.49 -0.49, 0.51 -0.49, -0.49 0.51" color="red"></gl-mesh>',
      'steps',
    );
    await panel.press('Wireframe');
    const picture = await panel.picture();
    for (const [x, y] of [
      [16, 30],
      [30, 47],
    ])
      expectPixel(picture, x, y, 'white');
    expect(countPixels(picture, ([, green]) => green > 200)).to.be.within(90, 100);
  });
});

describe('the inspector’s Frame view', () => {
  it('lists the calls that are really made, with batching', async () => {
    const panel = await inspect('<gl-triangle></gl-triangle>'.repeat(40), 'frame');
    const calls = () => panel.rows('Calls').map(([, , call]) => call);
    expect(calls().filter((call) => call.startsWith('gl.draw'))).to.have.length(panel.scene.stats.drawCalls);
    expect(panel.text()).to.include('Draw calls, for 40 shapes1').and.include('<gl-triangle> and 39 more');
    expect(calls().join()).not.to.include('linkProgram');
    await panel.set('Frame', 'The first, with its setup');
    expect(calls().join()).to.include('gl.linkProgram(program1)');
  });

  it('adds up uploads and memory', async () => {
    const panel = await inspect(`<gl-mesh vertices="0 0, 1 0, 0 1"></gl-mesh>`, 'frame');
    panel.scene.firstElementChild.vertices = new Float32Array(2 * 30_000);
    await until(() => panel.text('dl').includes('In buffers240.0 kB'));
    expect(panel.text('dl')).to.include('1 upload240.0 kB');
  });
});
