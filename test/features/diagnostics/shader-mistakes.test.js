import { expect, expectError, mountScene, serve } from '../../support/index.js';
import { shader } from '../shaders/helpers.js';

const main = (body, before = '') => `${before}void main() {\n  ${body}\n  gl_FragColor = vec4(1);\n}`;
const TOY = 'void mainImage(out vec4 c, vec2 p) {\n  c = vec4(iTime);\n}';

// The source, the line at fault, and what the message says.
const MISTAKES = {
  'a ; before a blank line and a comment': [main('float a = 1.\n\n  // why'), 2, 'a ; is missing'],
  'a ; after a macro': [main('float a = PI', '#define PI 3.14\n'), 3, 'a ; is missing'],
  'a ; before a }': ['void main() { gl_FragColor = vec4(1) }', 1, 'a ; is missing'],
  'a ; after a uniform': [main('', 'uniform float a\n#if 0\nfloat b;\n#endif\n'), 1, 'a ; is missing'],
  'a ; after a struct': [main('', 'struct A {\n  float a;\n}\n'), 3, 'a ; is missing'],
  'a ; before mainImage': [`float f() { return iTime; }\nconst float a = 1.\n${TOY}`, 2, 'a ; is missing'],
  'a ; at the end': [`${TOY}\nuniform float a`, 4, 'a ; is missing'],
  'a comma, which is no ;': [main('vec2 a = vec2(1.\n    2.);'), 3, 'syntax error'],
  'a } of an inner block': [main('if (true) {\n    discard;\n'), 3, /a } is missing.* line 2/],
  'a } before mainImage': [`float f() {\n  return iTime;\n\n${TOY}`, 2, /a } is missing.* line 1/],
  'a } in code without indents': [
    'float f() {\nreturn 1.;\nvoid main() {\ndiscard;\n}',
    2,
    /a } is missing.* line 1/,
  ],
  'a } at the end': [TOY.slice(0, -1), 2, /a } is missing.* line 1/],
  'a } after a long condition': [
    'void main() {\n  if (true &&\n      true) {\n    discard;\n  }\n  for (int i = 0; i < 2; i++) {\n    discard;\n}',
    7,
    /a } is missing.* line 6/,
  ],
  'a spare }': [`${TOY}\n}`, 4, 'this } has no {'],
  'a )': [main('float a = sin(cos(1.);'), 2, 'a ) is missing'],
  'a spare )': [main('float a = sin(1.));'), 2, 'this ) has no ('],
  'brackets in a macro, which are no mistake': [
    main('LOOP(2) oops; }', '#define LOOP(n) if (n > 1) {\n'),
    3,
    'oops is not',
  ],
  mainimage: [`// A toy\n${TOY.replace('mainImage', 'mainimage')}`, 2, 'mainimage must be spelled mainImage'],
  Main: [main('').replace('main', 'Main'), 1, 'Main must be spelled main'],
  Transition: ['vec4 Transition(vec2 uv) { return getToColor(uv); }', 1, 'must be spelled transition'],
  'no main': ['float f() { return 1.; }', undefined, 'has no main'],
  'only a comment': ['// To do;', undefined, 'the shader is empty'],
  'a misspelt name': [
    main('float radius = 1., a = raduis;'),
    2,
    'raduis is not declared; did you mean radius?',
  ],
  'a misspelt output': [main('gl_fragColor = vec4(1);'), 2, 'did you mean gl_FragColor?'],
  'a misspelt input': [TOY.replace('iTime', 'itime'), 2, 'did you mean iTime?'],
  'a misspelt function': [main('float a = smoothStep(0., 1., .5);'), 2, 'did you mean smoothstep?'],
  'a function that comes later': [`${main('f();')}\nvoid f() {}`, 2, 'f must be defined before'],
  'gl_FragColor in 3.00': [`#version 300 es\n${main('')}`, 4, 'out vec4'],
  'texture in 1.00': [main('texture(a, vec2(0));', 'uniform sampler2D a;\n'), 3, 'texture2D'],
  'an int for a float': [main('float a = 1;'), 2, /an int.* a float.* 1\.0/],
  'an int in a sum': [main('vec2 a = vec2(1) * 2;'), 2, /an int.* a float.* 1\.0/],
  'an int as an argument': [main('float a = pow(.5, 2);'), 2, /pow .*arguments.* 2\.0/],
  'a vec3 for a vec4': [main('gl_FragColor = vec3(1);'), 2, 'a vec3 where a vec4 is needed'],
  'vectors of two sizes': [main('vec3(1) * vec2(1);'), 2, '* cannot combine a vec3 and a vec2'],
  'too few numbers': [main('vec4(1, 0, 0);'), 2, 'too few'],
};

describe('a mistake in a shader is told in plain words, on its line:', () => {
  for (const [name, [source, line, message]] of Object.entries(MISTAKES)) {
    it(name, async () => {
      await mountScene(shader(source));
      const error = expectError(message);
      expect(error.line).to.equal(line);
      expect(error.message).to.not.include('gle_');
    });
  }

  it('an empty file, for either stage', async () => {
    const url = await serve('empty.glsl', '');
    for (const stage of ['vertex', 'fragment']) {
      await mountScene(`<gl-triangle ${stage}-shader="${url}"></gl-triangle>`);
      expectError(`${stage} shader`, 'the shader is empty');
    }
  });

  it('a ; at the end of an included file', async () => {
    const file = await serve('lib.glsl', '\nuniform float a\n');
    await mountScene(shader(main('', `#include "${file}"\n`)));
    expect(expectError('a ; is missing')).to.include({ file, line: 2 });
  });

  it('a vertex shader whose main is misspelt, on a line too', async () => {
    const vertex = 'attribute vec4 p;\nvoid Main() { gl_Position = p; }';
    await mountScene(`<gl-line vertices="0 0, 1 1" vertex-shader="${vertex}"></gl-line>`);
    expect(expectError('Main must be spelled main').line).to.equal(2);
  });
});
