import { expect, keyboard, mouse, pixelAt, readPixels, shaderTags } from '../../support/index.js';
import { inspect, toNumbers } from './support.js';

const SHADERS = shaderTags({
  vertex: `attribute vec4 position; attribute vec2 a_uv; varying vec2 v_uv;
    uniform mat4 projectionMatrix, modelViewMatrix;
    void main() { v_uv = a_uv; gl_Position = projectionMatrix * modelViewMatrix * position; }`,
  fragment: 'precision highp float; varying vec2 v_uv; void main() { gl_FragColor = vec4(v_uv, 0.25, 1.0); }',
});
const UVS = [[0, 0.1], [1, 0.3], [0.4, 1]]; // prettier-ignore
const mesh = (corners) => `<gl-mesh vertices="${corners.map((corner) => corner.join(' ')).join(', ')}">
  <gl-attribute name="a_uv" size="2" data="${UVS.flat().join(' ')}"></gl-attribute>${SHADERS}</gl-mesh>`;

/** The weights of corners, each `[x, y, w]` in pixels, at the centre of a pixel: areas, corrected for perspective. */
function barycentric(corners, x, y) {
  const weights = corners.map(([, , w], i) => {
    const [[ax, ay], [bx, by]] = [1, 2].map((step) => corners[(i + step) % 3]);
    return ((ax - x - 0.5) * (by - y - 0.5) - (ay - y - 0.5) * (bx - x - 0.5)) / w;
  });
  return weights.map((weight) => weight / weights.reduce((a, b) => a + b));
}

const valuesOf = (panel) =>
  Object.fromEntries(panel.rows('The fragment').map(([name, value]) => [name, toNumbers(value)]));

/** A GPU moves each corner to a sixteenth of a pixel or finer. */
function expectNear(actual, expected, tolerance = 0.003) {
  expect(actual).to.have.length(expected.length);
  expected.forEach((value, i) =>
    expect(actual[i], `${actual} against ${expected}`).to.be.closeTo(value, tolerance),
  );
}

async function expectVaryings(panel, corners) {
  for (const [x, y] of [
    [32, 30],
    [24, 22],
    [36, 25],
  ]) {
    await mouse.click(panel.scene, x, 63 - y);
    await panel.ready();
    const weights = barycentric(corners, x, y);
    const uv = [0, 1].map((part) => weights.reduce((sum, weight, i) => sum + weight * UVS[i][part], 0));
    const values = valuesOf(panel);
    expectNear(values.gl_FragCoord.slice(0, 2), [x + 0.5, y + 0.5], 0);
    expectNear(values.v_uv, uv);
    expectNear(values['Output colour'], [...uv, 0.25, 1]);
    expectNear(
      panel.rows('The corners').map(([, weight]) => +weight),
      weights,
    );
    expect(panel.text()).to.include(
      `Final colour ${pixelAt(await readPixels(panel.scene), x, 63 - y).join(' ')}`,
    );
  }
}

describe('the inspector’s Pixel view', () => {
  it('gives the varyings of barycentric arithmetic', async () => {
    const corners = [[-0.75, -0.75], [0.875, -0.5], [0, 0.75]]; // prettier-ignore
    const panel = await inspect(mesh(corners), 'pixel');
    await expectVaryings(
      panel,
      corners.map(([x, y]) => [32 + 32 * x, 32 + 32 * y, 1]),
    );
    expect(panel.text()).not.to.include('perspective');
  });

  it('corrects them for perspective', async () => {
    const corners = [[-0.75, -0.75, 2], [3.5, -2, -1], [0, 1.5, 1]]; // prettier-ignore
    const panel = await inspect(`<gl-camera position="0 0 3" fov="90"></gl-camera>${mesh(corners)}`, 'pixel');
    const seen = corners.map(([x, y, z]) => [32 + (32 * x) / (3 - z), 32 + (32 * y) / (3 - z), 3 - z]);
    await expectVaryings(panel, seen);
    expect(panel.text()).to.include('corrected for perspective');
  });

  it('names the tag and the triangle on top, and the draws beneath', async () => {
    const panel = await inspect(
      `<gl-triangle id="under" scale="2" color="red"></gl-triangle>
      <gl-mesh id="square" vertices="-1 -1, 1 -1, 1 1, -1 1" indices="0 1 2, 0 2 3" scale="0.5" color="#00f8"></gl-mesh>`,
      'pixel',
    );
    await mouse.click(panel.scene, 28, 24);
    await panel.ready();
    expect(panel.text()).to.include('<gl-mesh id="square">, triangle 1');
    expect(panel.rows('The corners').map(([vertex]) => +vertex)).to.eql([0, 2, 3]);
    expect(panel.rows('Draws at this pixel').map(([tag]) => /id="(\w+)/.exec(tag)[1])).to.eql([
      'under',
      'square',
    ]);
    expect(panel.inspector.selected.id).to.equal('square');
  });

  it('passes over a later draw that is behind', async () => {
    const panel = await inspect(
      '<gl-camera></gl-camera><gl-box id="near"></gl-box><gl-box position="0 0 -2" scale="2"></gl-box>',
      'pixel',
    );
    expect(panel.text()).to.include('<gl-box id="near">, triangle');
  });

  it('moves by keyboard, to a pixel that nothing covers too', async () => {
    const panel = await inspect('<gl-triangle></gl-triangle>', 'pixel');
    panel.all('.picture')[0].focus();
    for (const key of ['ArrowLeft', 'ArrowDown', 'ArrowDown']) await keyboard.press(key);
    await panel.ready();
    expect(valuesOf(panel).gl_FragCoord.slice(0, 2)).to.eql([31.5, 29.5]);
    await panel.set('x', 1);
    expect(panel.text()).to.include('No shape covers');
  });
});
