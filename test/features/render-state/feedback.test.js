import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  plainWebGl,
  readPixels,
  shaderTags,
  until,
  watchGl,
} from '../../support/index.js';
import { expectIdle, mountPaused, show } from '../shaders/helpers.js';
import { loseAndRestore } from './support.js';

const VERTEX = `#version 300 es
  in vec2 a_place; in vec2 a_speed; out vec2 v_place; out vec2 v_speed;
  void main() {
    v_speed = a_speed - a_place * 0.02;
    v_place = a_place + v_speed;
    gl_Position = vec4(a_place, 0, 1);
    gl_PointSize = 4.;
  }`;
const FRAGMENT = `#version 300 es
  precision highp float; out vec4 color; void main() { color = vec4(1, 0, 0, 1); }`;
const PLACES = [-0.8, -0.5, 0.7, -0.6, 0.1, 0.8, -0.5, 0.4];
const SPEEDS = [0.05, 0, 0, 0.07, -0.06, 0.01, 0.02, -0.04];

const mesh = (attributes = 'mode="points"') => `<gl-mesh ${attributes}>
  <gl-attribute name="a_place" size="2" data="${PLACES.join(' ')}" feedback="v_place"></gl-attribute>
  <gl-attribute name="a_speed" size="2" data="${SPEEDS.join(' ')}" feedback="v_speed"></gl-attribute>
  ${shaderTags({ vertex: VERTEX, fragment: FRAGMENT })}</gl-mesh>`;

/** The textbook way: two sets of buffers that take turns. */
function plain(steps, draw = (gl) => gl.drawArrays(gl.POINTS, 0, 4)) {
  return plainWebGl(
    (gl, { program, attribute }) => {
      const linked = program(VERTEX, FRAGMENT);
      gl.transformFeedbackVaryings(linked, ['v_place', 'v_speed'], gl.SEPARATE_ATTRIBS);
      gl.linkProgram(linked);
      const makeBuffer = (numbers) => {
        const buffer = gl.createBuffer();
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.DYNAMIC_COPY);
        return buffer;
      };
      const sets = [0, 1].map(() => [PLACES, SPEEDS].map(makeBuffer));
      for (let step = 0; step <= steps; step++) {
        ['a_place', 'a_speed'].forEach((name, index) => {
          gl.bindBufferBase(
            gl.TRANSFORM_FEEDBACK_BUFFER,
            index,
            step < steps ? sets[(step + 1) % 2][index] : null,
          );
          gl.bindBuffer(gl.ARRAY_BUFFER, sets[step % 2][index]);
          gl.vertexAttribPointer(attribute(name), 2, gl.FLOAT, false, 0, 0);
          gl.enableVertexAttribArray(attribute(name));
        });
        if (step === steps) break;
        gl.beginTransformFeedback(gl.POINTS);
        gl.drawArrays(gl.POINTS, 0, 4);
        gl.endTransformFeedback();
      }
      gl.clear(gl.COLOR_BUFFER_BIT);
      draw(gl);
    },
    { version: 2 },
  );
}

describe('transform feedback', () => {
  it('advances once a frame as plain WebGL does, however often a frame is drawn or picked', async () => {
    const scene = await mountPaused(mesh());
    expectSamePicture(await readPixels(scene), await plain(0));
    await scene.step(7);
    const expected = await plain(7);
    expectSamePicture(await readPixels(scene), expected);
    const at = expected.data.findIndex(Boolean) / 4;
    expect(scene.pick(at % 64, Math.floor(at / 64)).element.localName).to.equal('gl-mesh');
    scene.firstElementChild.opacity = 1;
    scene.firstElementChild.cull = 'back';
    expectSamePicture(await readPixels(scene), expected);
    await scene.step(3);
    expectSamePicture(await readPixels(scene), await plain(10));
    await expectIdle(scene);
  });

  it('runs with the clock, and uploads nothing meanwhile', async () => {
    const scene = await mountPaused(mesh());
    const gl = watchGl();
    scene.paused = false;
    await until(() => gl.count('copyBufferSubData') > 6);
    scene.paused = true;
    const picture = await readPixels(scene);
    expect(gl.count(/^buffer(Sub)?Data/)).to.equal(0);
    expectSamePicture(picture, await plain(gl.count('copyBufferSubData') / 2));
  });

  it('moves indexed triangles, in a pass too', async () => {
    const markup = mesh('indices="0 1 2, 2 3 0"');
    const expected = await plain(4, (gl) => gl.drawArrays(gl.TRIANGLE_FAN, 0, 4));
    for (const contents of [markup, `<gl-pass id="p">${markup}</gl-pass>${show('#p')}`]) {
      const scene = await mountPaused(contents);
      await scene.step(4);
      expectSamePicture(await readPixels(scene), expected);
    }
  });

  it('starts again when the time or the data is set or the context is lost, but not when it is replaced', async () => {
    const scene = await mountPaused(mesh());
    const after = async (steps, total) => {
      await scene.renderComplete;
      await scene.step(steps);
      expectSamePicture(await readPixels(scene), await plain(total));
    };
    await after(2, 2);
    const canvas = scene.shadowRoot.querySelector('canvas');
    scene.insertAdjacentHTML('beforeend', '<gl-triangle depth-test position="5 0"></gl-triangle>');
    await after(3, 5);
    expect(scene.shadowRoot.querySelector('canvas')).to.not.equal(canvas);
    scene.time = 0;
    await after(1, 1);
    await loseAndRestore(scene);
    await after(2, 2);
    for (const attribute of scene.querySelectorAll('gl-attribute')) attribute.data = attribute.data.slice();
    await after(3, 3);
    scene.querySelector('gl-mesh').remove();
    await scene.renderComplete;
    expect(scene.stats.buffers).to.be.at.most(3);
  });

  it('needs no data, counts frames from its own start, and feeds instances and integers', async () => {
    const vertex = `#version 300 es
      uniform int frame; in vec2 position; in uint a_count; flat out uint v_count; out vec4 v_color;
      void main() {
        uint count = frame == 0 ? uint(100 * gl_InstanceID) : a_count;
        v_count = count + 10u;
        v_color = vec4(float(count) / 255., 0, 0, 1);
        gl_Position = vec4(position + vec2(gl_InstanceID, 0) - vec2(.5, 0), 0, 1);
      }`;
    const scene = await mountPaused('');
    await scene.step(3);
    scene.innerHTML = `<gl-triangle instances="2">${shaderTags({ vertex })}
      <gl-attribute name="a_count" divisor="1" feedback="v_count"></gl-attribute></gl-triangle>`;
    await scene.renderComplete;
    await scene.step(4);
    const picture = await readPixels(scene);
    expectPixel(picture, 16, 32, [40, 0, 0]);
    expectPixel(picture, 48, 32, [140, 0, 0]);
  });

  it('takes a WebGL 1 shader, with an attribute that it does not read', async () => {
    const vertex = `attribute float a_x; attribute float a_spare; varying float v_x; varying float v_spare;
      void main() { v_x = a_x + .25; v_spare = 1.; gl_Position = vec4(a_x, 0, 0, 1); gl_PointSize = 4.; }`;
    const scene = await mountPaused(`<gl-mesh mode="points" count="1" color="red">${shaderTags({ vertex })}
      <gl-attribute name="a_x" value="-0.5" feedback="v_x"></gl-attribute>
      <gl-attribute name="a_spare" feedback="v_spare"></gl-attribute></gl-mesh>`);
    await scene.step(4);
    expectPixel(await readPixels(scene), 48, 32, 'red');
  });

  it('gives one error that names what does not fit', async () => {
    for (const [markup, message] of [
      [mesh().replace('feedback="v_place"', 'feedback="v_plaice"'), 'no number or vector v_plaice'],
      [mesh().replace('feedback="v_place"', 'feedback="v_speed"'), 'an output of its own'],
      [
        mesh().replace('name="a_speed" size="2"', 'name="a_speed" size="2" type="short"'),
        'needs 2 32-bit numbers',
      ],
      [
        '<gl-triangle><gl-attribute name="a" feedback="b"></gl-attribute></gl-triangle>',
        'needs a vertex shader',
      ],
    ]) {
      await mountPaused(markup);
      expectError(message);
    }
  });
});
