import '../../../src/entries/index.js';
import {
  expect,
  expectPixel,
  expectSamePicture,
  expectWarning,
  mountScene,
  plainWebGl,
  readPixels,
  serveFolder,
  shaderTags,
} from '../../support/index.js';
import { cover, expectCenter } from '../../core/scenes.js';

describe('a vertex shader that reads a colour, on a shape without vertex colours', () => {
  const vertex = `attribute vec4 a_Position, a_Color; varying vec4 v_Color;
    void main() { gl_Position = a_Position; v_Color = a_Color; }`;
  const fragment = 'varying vec4 v_Color; void main() { gl_FragColor = v_Color; }';

  for (const [stages, tags] of Object.entries({
    alone: shaderTags({ vertex }),
    'with a fragment shader': shaderTags({ vertex, fragment }),
  })) {
    it(`gets the shape's colour once, ${stages}`, async () => {
      const scene = await mountScene(`<gl-box color="#804020">${tags}</gl-box>`, 'clear-color="white"');
      await expectCenter(scene, '#804020');
      scene.querySelector('gl-box').color = [0, 0.5, 1];
      await expectCenter(scene, [0, 128, 255]);
    });
  }

  it("gets a model's material colours", async () => {
    const folder = await serveFolder({
      'a.obj': 'mtllib a.mtl\nv -1 -1 0\nv 3 -1 0\nv -1 3 0\nusemtl a\nf 1 2 3',
      'a.mtl': 'newmtl a\nKd .5 .25 0',
    });
    await expectCenter(
      await mountScene(`<gl-model src="${folder}a.obj">${shaderTags({ vertex })}</gl-model>`),
      [128, 64, 0],
    );
  });

  it("gets WebGL's black, with a warning, if the shape has no colour", async () => {
    await expectCenter(await mountScene(cover('', shaderTags({ vertex, fragment }))), 'black');
    expectWarning('a_Color');
  });
});

describe('a <gl-attribute> under a fragment shader alone', () => {
  const reference = () =>
    plainWebGl((gl, { program, buffer }) => {
      program(
        'attribute vec2 p; attribute float a; varying float v; void main() { v = a; gl_Position = vec4(p, 0, 1); }',
        'precision highp float; varying float v; void main() { gl_FragColor = vec4(v, 0, 0, 1); }',
      );
      buffer([0, 0.5, 0, -0.5, -0.5, 0.5, 0.5, -0.5, 1], { p: 2, a: 1 });
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
  const triangle = (name, varying, source = 'data="0 .5 1"') =>
    `<gl-triangle><gl-attribute name="${name}" ${source}></gl-attribute>${shaderTags({
      fragment: `varying float ${varying}; void main() { gl_FragColor = vec4(${varying}, 0, 0, 1); }`,
    })}</gl-triangle>`;

  for (const [name, varying] of [
    ['value', 'value'],
    ['a_heat', 'v_heat'],
  ]) {
    it(`named ${name} reaches the varying ${varying}, for one shape or many`, async () => {
      for (const count of [1, 40]) {
        const scene = await mountScene(triangle(name, varying).repeat(count));
        expectSamePicture(await readPixels(scene), await reference(), { tolerance: 1 });
      }
    });
  }

  it('may have one value for all vertices', async () => {
    await expectCenter(await mountScene(triangle('value', 'value', 'value=".5"')), [128, 0, 0]);
  });
});

describe('many shapes under one fragment shader', () => {
  it('are one draw call when it is GLSL 1.00 with no uniforms', async () => {
    const fragment = 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }';
    const scene = await mountScene(shaderTags({ fragment }) + '<gl-triangle></gl-triangle>'.repeat(200));
    expect(scene.stats.drawCalls).to.equal(1);
    await expectCenter(scene, 'lime');
  });

  it('each decide for themselves whether they cast a shadow', async () => {
    const fragment = 'void main() { gl_FragColor = vec4(0, 0, 1, 1); }';
    const boxes = (count) =>
      Array.from({ length: count }, (_, i) =>
        i < 2
          ? `<gl-box scale=".4" position="${i ? 0.5 : -0.5} -.5 .5" ${i ? '' : 'unlit'}></gl-box>`
          : '<gl-box scale=".01" position="0 -.9 .1"></gl-box>',
      ).join('');
    const pictureOf = async (count) =>
      readPixels(
        await mountScene(`<gl-camera orthographic size="2"></gl-camera>
          <gl-light position="0 -2 1" shadow shadow-size="128"></gl-light><gl-plane scale="2" color="white"></gl-plane>
          <gl-group>${shaderTags({ fragment })}${boxes(count)}</gl-group>`),
      );
    const picture = await pictureOf(40);
    expectPixel(picture, 48, 16, 'black');
    expectSamePicture(picture, await pictureOf(31));
  });
});

describe('a flat varying', () => {
  it("takes the last vertex's value, as in plain WebGL, beside the library's own", async () => {
    const vertex = `#version 300 es
      in vec4 a_Position, a_Color; flat out vec4 v_Color;
      void main() { gl_Position = a_Position; v_Color = a_Color; }`;
    const fragment =
      '#version 300 es\nflat in vec4 v_Color; out vec4 color; void main() { color = v_Color; }';
    const scene = await mountScene(`<gl-line vertices="-1 .9, 1 .9" width="4" color="yellow"></gl-line>
      <gl-triangle colors="red, lime, blue">${shaderTags({ vertex, fragment })}</gl-triangle>`);
    await expectCenter(scene, 'blue');
    expectPixel(await readPixels(scene), 32, 3, 'yellow');
  });
});
