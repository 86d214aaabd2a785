import { loseScene } from '../../core/resilience/lose.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  insert,
  plainWebGl,
  quadrants,
  readPixels,
  shaderTags,
  toUrl,
  until,
} from '../../support/index.js';
import { expectIdle, middleOf, mountPaused, shader, show } from '../shaders/helpers.js';

const HEAD = '#version 300 es\nprecision highp float;\n';
const VERTEX = `${HEAD}in vec3 position; out vec2 uv; void main() { uv = position.xy * .5 + .5; gl_Position = vec4(position, 1); }`;
const THREE = `${HEAD}#define LAST 2
  in vec2 uv; layout(location = 0) out vec4 a; layout(location = 1) out vec4 b; layout(location = LAST) out vec4 c;
  void main() { a = vec4(uv, 0, 1); b = vec4(0, uv, 1); c = vec4(uv.y, .5, uv.x, 1); }`;
const SLOPE = [-0.9, -0.9, -0.8, 0.9, -0.6, 0.2, 0, 0.9, 0.7];
const COVER = [-1, -1, 0, 3, -1, 0, -1, 3, 0];
const mesh = (fragment, attributes = '') =>
  `<gl-mesh vertices="${SLOPE.join(' ')}" components="3" ${attributes}>${shaderTags({ vertex: VERTEX, fragment })}</gl-mesh>`;

/** Draws the slope into three colour textures and a depth texture, then one of those through a shader. */
function plain(output, fragment, parameters = {}) {
  return plainWebGl(
    (gl, { program, buffer }) => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      const attach = (attachment, format) => {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texStorage2D(gl.TEXTURE_2D, 1, format, 32, 32);
        gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
        return texture;
      };
      const attachments = [0, 1, 2].map((index) => gl.COLOR_ATTACHMENT0 + index);
      const textures = attachments.map((attachment) => attach(attachment, gl.RGBA8));
      textures.depth = attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);
      gl.drawBuffers(attachments);
      gl.viewport(0, 0, 32, 32);
      gl.clearColor(0, 0, 1, 1);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.enable(gl.DEPTH_TEST);
      program(VERTEX, THREE);
      buffer(SLOPE, { position: 3 });
      gl.drawArrays(gl.TRIANGLES, 0, 3);

      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(0, 0, 64, 64);
      gl.bindTexture(gl.TEXTURE_2D, textures[output]);
      const all = { MIN_FILTER: 'LINEAR', WRAP_S: 'CLAMP_TO_EDGE', WRAP_T: 'CLAMP_TO_EDGE', ...parameters };
      for (const [name, value] of Object.entries(all))
        gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${name}`], gl[value]);
      program(VERTEX, fragment);
      buffer(COVER, { position: 3 });
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
    { version: 2 },
  );
}

const reader = (sampler, color) =>
  `${HEAD}uniform highp ${sampler} map; in vec2 uv; out vec4 color; void main() { color = vec4(${color}, 1); }`;
const COLOR = reader('sampler2D', 'texture(map, uv).rgb');
const DEPTH = reader('sampler2D', 'texture(map, uv).rrr');
const SHADOW = reader('sampler2DShadow', 'vec3(texture(map, vec3(uv, .5)))');
const NEAREST = { MIN_FILTER: 'NEAREST', MAG_FILTER: 'NEAREST' };

let passes = 0;
const mountPass = (fragment, texture, pass = 'outputs="3"', contents = mesh(THREE, 'depth-test')) =>
  mountPaused(
    `<gl-pass id="p${++passes}" width="32" height="32" clear-color="blue" ${pass}>${contents}</gl-pass>` +
      shader(fragment, '', `<gl-texture src="#p${passes}" ${texture}></gl-texture>`),
  );

describe('a pass with several outputs', () => {
  it('fills each as plain WebGL does, and again after a lost context', async () => {
    const scene = await mountPass(COLOR, '');
    for (const output of [0, 1, 2]) {
      scene.querySelector('gl-texture').output = output;
      expectSamePicture(await readPixels(scene), await plain(output, COLOR));
    }
    await expectIdle(scene);
    const { frames } = scene.stats;
    (await loseScene(scene))();
    await until(() => scene.stats.frames > frames);
    expectSamePicture(await readPixels(scene), await plain(2, COLOR));
  });

  it('flips, antialiases and mipmaps any output', async () => {
    const upsideDown = reader('sampler2D', 'texture(map, vec2(uv.x, 1. - uv.y)).rgb');
    const expected = await plain(2, COLOR);
    expectSamePicture(await readPixels(await mountPass(upsideDown, 'output="2" flip-y')), expected, {
      tolerance: 1,
    });
    const smooth = await readPixels(await mountPass(COLOR, 'output="2"', 'outputs="3" antialias'));
    expectSamePicture(smooth, expected, { tolerance: 1, outliers: 700 });
    expect(() => expectSamePicture(smooth, expected, { tolerance: 1 })).to.throw('differ');
    const mean = reader('sampler2D', 'textureLod(map, uv, 9.).rgb');
    const [red, green, blue] = await middleOf(
      await mountPass(mean, 'output="1" filter="linear-mipmap-linear"'),
    );
    expect([red, green > 20 && green < 70, blue > 150]).to.eql([0, true, true]);
  });

  it('takes shapes whose shaders have fewer outputs, batched or not', async () => {
    const array = `${HEAD}out vec4 both[2]; void main() { both[0] = both[1] = vec4(1, 0, 0, 1); }`;
    const last = `${HEAD}layout(location = 2) out vec4 only; void main() { only = vec4(0, 1, 0, 1); }`;
    const old = 'void main() { gl_FragData[0] = vec4(1); gl_FragData[1] = vec4(1, 1, 0, 1); }';
    for (const [contents, colors] of [
      ['<gl-triangle color="red"></gl-triangle>'.repeat(10), ['red', 'blue', 'blue']],
      ['<gl-line vertices="-1 0, 1 0" width="9" color="red"></gl-line>', ['red', 'blue', 'blue']],
      [mesh(array), ['red', 'red', 'blue']],
      [mesh(last), ['blue', 'blue', 'lime']],
      [mesh(old), ['white', 'yellow']],
    ]) {
      const scene = await mountPass(COLOR, '', 'outputs="3"', contents);
      // The pass may first be drawn in an earlier frame than the screen, and a resize draws both.
      scene.querySelector('gl-pass').width = 16;
      await scene.renderComplete;
      expect(scene.stats.drawCalls).to.equal(2);
      for (const [output, color] of colors.entries()) {
        scene.querySelector('gl-texture').output = output;
        expectPixel(await readPixels(scene), 32, 32, color);
      }
      scene.remove();
    }
  });

  it('lets the pointer through to its shapes', async () => {
    const scene = await mountPass(COLOR, 'output="1"');
    expect(scene.pick(32, 32).element.localName).to.equal('gl-mesh');
  });

  it('feeds every output back, and keeps them when the scene takes another context', async () => {
    const counter = `${HEAD}uniform sampler2D before; layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;
      void main() { a = vec4(1); b = vec4(texelFetch(before, ivec2(0), 0).r + 10. / 255., 0, 0, 1); }`;
    const scene = await mountPaused(
      `<gl-pass id="p" outputs="2">${shader(counter, '', '<gl-texture src="#p" output="1"></gl-texture>')}</gl-pass>${show('#p', 'output="1"')}`,
    );
    await scene.step(3);
    expect(await middleOf(scene)).to.eql([40, 0, 0]);
    const canvas = scene.shadowRoot.querySelector('canvas');
    scene.insertAdjacentHTML('beforeend', '<gl-triangle depth-test position="5 0"></gl-triangle>');
    await scene.renderComplete;
    await scene.step(2);
    expect(scene.shadowRoot.querySelector('canvas')).to.not.equal(canvas);
    expect(await middleOf(scene)).to.eql([60, 0, 0]);
  });

  it('gives one error for an output that it lacks, until it has it', async () => {
    const scene = await mountPass(COLOR, 'output="2"', 'outputs="2"');
    expectError('has no output 2', 'outputs="3"');
    scene.querySelector('gl-pass').outputs = 3;
    expectSamePicture(await readPixels(scene), await plain(2, COLOR));
    expect(scene.errors).to.eql([]);
    scene.querySelector('gl-texture').output = 'colour';
    await scene.renderComplete;
    expectError('output', 'colour');
    insert(`<img id="photo" src="${toUrl(quadrants())}">`);
    await mountPaused(show('#photo', 'output="depth"'));
    expectError('only a <gl-pass> has outputs');
  });
});

describe('the depth of a pass', () => {
  it('is read by a sampler2D, and compared by a sampler2DShadow', async () => {
    for (const pass of ['', 'type="float"']) {
      const depth = await mountPass(DEPTH, 'output="depth"', pass);
      expectSamePicture(await readPixels(depth), await plain('depth', DEPTH, NEAREST), { tolerance: 1 });
      depth.remove();
      const shadow = await mountPass(SHADOW, 'output="depth"', pass);
      const expected = await plain('depth', SHADOW, { COMPARE_MODE: 'COMPARE_REF_TO_TEXTURE' });
      expectSamePicture(await readPixels(shadow), expected, { tolerance: 1 });
      shadow.remove();
    }
  });

  it('is kept through antialiasing and flipping, and is 1 where nothing wrote it', async () => {
    const upsideDown = reader('sampler2D', 'texture(map, vec2(uv.x, 1. - uv.y)).rrr');
    const scene = await mountPass(upsideDown, 'output="depth" flip-y', 'antialias');
    expectSamePicture(await readPixels(scene), await plain('depth', DEPTH, NEAREST), {
      tolerance: 6,
      outliers: 300,
    });
    scene.querySelector('gl-mesh').depthTest = false;
    expect(await middleOf(scene)).to.eql([255, 255, 255]);
  });

  it('must be asked for by a sampler2DShadow', async () => {
    await mountPass(SHADOW, '');
    expectError('sampler2DShadow map', 'output="depth"');
  });
});
