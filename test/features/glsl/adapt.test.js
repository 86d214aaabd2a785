import { expect } from '@open-wc/testing';
import { adaptShader } from '../../../src/features/glsl/adapt.ts';
import { authorName, upgradedName } from '../../../src/features/glsl/upgrade.ts';
import { joinShaderTexts, readShaderText, ShaderError } from '../../../src/features/glsl/text.ts';
import { drawAdapted, drawPlain, errorOf, largestDifference } from './harness.js';
import { WEBGL1_SHADERS } from './samples.js';

const BODY = 'varying vec2 uv;\nvoid main() { gl_FragColor = vec4(uv, 0.5, 1); }';
const BODY_300 = 'in vec2 uv;\nout vec4 color;\nvoid main() { color = vec4(uv, 0.5, 1); }';
const gradient = () => drawPlain(`precision highp float;\n${BODY}`).pixels;

describe('a WebGL 1 shader gives the pixels of plain WebGL 1', () => {
  for (const [name, source] of Object.entries(WEBGL1_SHADERS)) {
    it(`with ${name}`, () => {
      const plain = drawPlain(source);
      expect(new Set(plain.pixels).size).to.be.above(2);
      for (const options of [
        {},
        { version: 300 },
        { after: 'gle_color *= 1.;' },
        { version: 300, after: ';' },
      ]) {
        const adapted = drawAdapted(source, options);
        expect(largestDifference(adapted.pixels, plain.pixels), JSON.stringify(options)).to.be.at.most(1);
        expect(adapted.uniforms.map(authorName)).to.have.members(plain.uniforms);
      }
    });
  }

  it('with texture2DLodEXT', () => {
    const lookup = (call) => `precision highp float; varying vec2 uv; uniform sampler2D map;
      void main() { gl_FragColor = ${call}; }`;
    const adapted = drawAdapted(
      `#extension GL_EXT_shader_texture_lod : require\n${lookup('texture2DLodEXT(map, uv, 1.)')}`,
    );
    expect(adapted.pixels).to.eql(drawPlain(lookup('texture2D(map, uv, 20.)')).pixels);
  });

  it('with invariant varyings', () => {
    const vertex = `attribute vec2 p; invariant varying vec2 uv; invariant gl_Position;
      void main() { uv = p * .5 + .5; gl_Position = vec4(p, 0, 1); }`;
    expect(drawAdapted(`invariant ${BODY}`, { vertex, version: 300 }).pixels).to.eql(gradient());
  });
});

describe('untidy text draws as clean text does', () => {
  const cases = {
    'no precision': BODY,
    'a comment and blank lines before #version': `\n\n// mine\n/* a\nb */ #version 300 es // es\n${BODY_300}`,
    'a desktop #version': `#version 330 core\n${BODY_300}`,
    'in and out without #version': BODY_300,
    'a BOM and CRLF': `\ufeff#version 300 es\n${BODY_300}`.replaceAll('\n', '\r\n'),
    'lone CRs': `#version 300 es\n${BODY_300}`.replaceAll('\n', '\r'),
    'no-break and zero-width spaces': `#version 300 es\n${BODY_300}`.replaceAll(' ', '\u00a0\u200b'),
    'Chinese comments': `// 渐变 “颜色” 😀\n/* 作者 */${BODY}`,
    'prose in a skipped block': `#if 0\nIt’s “naïve”\n#endif\n${BODY}`,
    '#endif GL_ES': `#ifdef GL_ES\nprecision mediump float;\n#else GL_ES\n#endif GL_ES\n${BODY}`,
    '#extension after precision': `precision highp float;\n#extension GL_OES_standard_derivatives : require\n#extension all : disable\n${BODY}`,
    'a final backslash': `${BODY} // \\`,
    'a continued macro': `#define BLUE \\\n 0.5\n${BODY.replace('0.5', 'BLUE')}`,
    'a sampler that has no default precision': `#version 300 es\nuniform sampler3D a; uniform usampler2DArray b;${BODY_300}`,
    '#version after a common shader': joinShaderTexts(
      readShaderText('float blue() { return .5; }'),
      readShaderText(`#version 300 es\n${BODY_300.replace('0.5', 'blue()')}`),
    ),
  };
  for (const [name, source] of Object.entries(cases)) {
    it(name, () => {
      expect(largestDifference(drawAdapted(source).pixels, gradient())).to.be.at.most(1);
      expect(largestDifference(drawAdapted(source, { after: ';' }).pixels, gradient())).to.be.at.most(1);
    });
  }
});

describe("the library's additions", () => {
  const options = {
    header: 'uniform float gle_gain;',
    after: 'gle_color = vec4(gle_color.b * gle_gain, 0, 1, 1);',
  };
  const shaders = {
    gl_FragColor: BODY,
    'gl_FragData[0]': BODY.replace('gl_FragColor', 'gl_FragData[0]'),
    'a declared output': `#version 300 es\n${BODY_300}`,
    'the output at location 0': `#version 300 es\nlayout(location=1) out vec4 b; layout(location=0) out highp vec4 a;
      void main() { a = vec4(.5); b = vec4(0); }`,
    'an array of outputs': '#version 300 es\nout vec4 a[2]; void main() { a[0] = vec4(.5); }',
    'a vec3 output': '#version 300 es\nlayout(location = 0) out vec3 a; void main() { a = vec3(.5); }',
    'macros over its words': `${BODY}\n#define b r\n#define vec4 ivec2\n#define void oops`,
  };
  for (const [name, source] of Object.entries(shaders)) {
    it(`reach ${name}`, () => {
      for (const version of [undefined, 300]) {
        const { pixels } = drawAdapted(source, { ...options, version });
        expect(largestDifference(pixels.slice(0, 4), [32, 0, 255, 255])).to.be.at.most(1);
      }
    });
  }

  it('give an output to a shader that writes none', () => {
    const sources = [
      'void main() {}',
      'void main() { discard; }',
      '#version 300 es\nout vec4 c; void main() {}',
    ];
    for (const source of sources) expect(Math.max(...drawAdapted(source).pixels)).to.equal(0);
  });

  it('leave a shader that needs nothing as it was written', () => {
    const source = WEBGL1_SHADERS['names that 3.00 reserves'];
    expect(adaptShader(readShaderText(source), 'fragment', { version: 100 }).code).to.include(source);
  });
});

describe('stages of different versions', () => {
  it('link by a varying whose name 3.00 has taken', () => {
    const vertex = `#version 300 es\nin vec2 p; out vec2 texture;
      void main() { texture = p * .5 + .5; gl_Position = vec4(p, 0, 1); }`;
    expect(drawAdapted(BODY.replaceAll('uv', 'texture'), { vertex }).pixels).to.eql(gradient());
  });

  it('rename only what must be renamed, reversibly', () => {
    expect(['uv', 'textureCoord', 'image', 'samplerA'].map(upgradedName)).to.eql([
      'uv',
      'textureCoord',
      'image',
      'samplerA',
    ]);
    expect(authorName(`${upgradedName('patch')}[0].${upgradedName('active')}`)).to.equal('patch[0].active');
    expect(authorName('gle_matrix')).to.equal('gle_matrix');
  });
});

describe('errors', () => {
  it("name the cause and the author's line, raised or not", async () => {
    const source =
      '\n\n// 注释\r\n#line 40\n/* a\n b */\n#define A \\\n 1\nvoid main() {\n  gl_FragColor = sample;\n}';
    for (const version of [100, 300]) {
      const error = await errorOf(() => drawAdapted(source, { version, header: '\n\n', after: ';' }));
      expect(error).to.be.instanceOf(ShaderError);
      expect(error.message).to.equal('sample is not declared');
      expect(error.at).to.include({ line: 8, text: '  gl_FragColor = sample;' });
    }
  });

  it('count the lines of a file as an editor does', async () => {
    const error = await errorOf(() => drawAdapted(readShaderText('\n\nvoid main() { oops; }', 'a.frag')));
    expect(error.at).to.include({ file: 'a.frag', line: 3 });
  });

  for (const [character, point] of [
    ['−', '2212'],
    ['–', '2013'],
    ['’', '2019'],
    ['；', 'FF1B'],
    ['😀', '1F600'],
  ]) {
    it(`name the character ${character}`, async () => {
      const error = await errorOf(() =>
        drawAdapted(`void main() {\n gl_FragColor = vec4(${character}1.);\n}`),
      );
      expect(error.message).to.include(`${character} (U+${point})`);
      expect(error.at.line).to.equal(2);
    });
  }

  it('put a missing brace on the last line', async () => {
    const error = await errorOf(() =>
      drawAdapted('void main() {\n gl_FragColor = vec4(1);\n\n', { after: ';' }),
    );
    expect(error.at.line).to.equal(2);
  });

  it('say that main is missing', async () => {
    for (const after of ['', ';']) {
      expect((await errorOf(() => drawAdapted('float a;', { after }))).message).to.match(/\bmain\b/);
    }
  });

  it('pass on a link error, which has no line', async () => {
    const error = await errorOf(() => drawAdapted(BODY.replaceAll('uv', 'missing')));
    expect(error.message).to.include('missing');
    expect(error.at).to.equal(undefined);
  });

  it('refuse a text past the limit', () => {
    expect(() => readShaderText(' '.repeat(2e6 + 1))).to.throw(ShaderError, 'limit');
  });
});
