import { expect } from '@open-wc/testing';
import { inspectShader } from '../../../src/features/glsl/inspect.ts';
import { nameKeys } from '../../../src/core/render/names.ts';
import { readShaderText } from '../../../src/features/glsl/text.ts';

const inspect = (source, stage = 'fragment') => inspectShader(readShaderText(source), stage);
const list = (declarations) =>
  declarations.map(({ name, type, flat }) => `${flat ? 'flat ' : ''}${type} ${name}`);

describe('inspectShader', () => {
  it('lists uniforms in order, whatever their layout', () => {
    const { uniforms } = inspect(`
      uniform lowp sampler2D b, a; // uniform float commented;
      struct S { float x, y; };
      float f(in float x, out vec2 y);
      uniform
        vec2 /* , fake */ points[N + 1], last;
      uniform struct T { int i; } t;
      layout(std140) uniform Block { vec4 member; };
      #define U uniform float
      void g() { float local; } U viaMacro;`);
    expect(list(uniforms)).to.eql([
      'sampler2D b',
      'sampler2D a',
      'vec2 points',
      'vec2 last',
      'T t',
      'float viaMacro',
    ]);
  });

  it("lists a vertex shader's outputs and a fragment shader's inputs", () => {
    const source =
      '#version 300 es\nlayout(location = 0) in vec3 a; flat out highp int b; void f(in float c) {}';
    expect(list(inspect(source, 'vertex').varyings)).to.eql(['flat int b']);
    expect(list(inspect(source, 'fragment').varyings)).to.eql(['vec3 a']);
  });

  const conditions = {
    '1 + 2 * 3 == 7': true,
    '(1 + 2) * 3 == 7': false,
    'defined A && !defined(B)': true,
    'A > 2 || A % 2 == 1': false,
    '-A + 0x10 >= 7 << 1': true,
    'defined(GL_ES) && __VERSION__ == 100': true,
    'defined(GONE)': false,
  };
  for (const [condition, holds] of Object.entries(conditions)) {
    it(`follows #if ${condition}`, () => {
      const { uniforms } = inspect(`#define A 2\n#define GONE\n#undef GONE
        #if 0\n#define B\n#if 1\nuniform int nested;\n#else\nuniform int nestedElse;\n#endif
        #elif ${condition}\nuniform int yes;\n#else\nuniform int no;\n#endif`);
      expect(list(uniforms)).to.eql([holds ? 'int yes' : 'int no']);
    });
  }

  const versions = {
    'void main() {}': 100,
    '#extension GL_OES_standard_derivatives : enable\nvoid main() {}': 100,
    '// fwidth\n#if 0\nfwidth\n#endif': 100,
    'void main() { gl_FragData[0] = vec4(1); }': 100,
    'void main() { gl_FragData[1] = vec4(1); }': 300,
    'void main() { fwidth(1.); }': 300,
    'void main() { textureCubeGradEXT(a); }': 300,
    '\n// x\n#  version 300 es': 300,
  };
  for (const [source, version] of Object.entries(versions)) {
    it(`needs ${version} for ${JSON.stringify(source)}`, () =>
      expect(inspect(source).version).to.equal(version));
  }
});

describe('nameKeys', () => {
  it('drops case, underscores and a leading a, v or u', () => {
    expect(nameKeys('aVertexPosition')).to.eql(['avertexposition', 'vertexposition']);
    expect(nameKeys('u_Model_Matrix')).to.eql(['umodelmatrix', 'modelmatrix']);
    expect(nameKeys('uv')).to.eql(['uv', 'v']);
    expect(nameKeys('time')).to.eql(['time']);
  });
});
