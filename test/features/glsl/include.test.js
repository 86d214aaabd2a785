import { expect } from '@open-wc/testing';
import { expandIncludes } from '../../../src/features/glsl/include.ts';
import { readShaderText, ShaderError } from '../../../src/features/glsl/text.ts';
import { drawAdapted, errorOf } from './harness.js';

const loaderOf = (files) => async (target, from) => {
  const file = new URL(target, `http://test${from ?? '/'}`).pathname;
  if (!(file in files)) throw new Error('404');
  return { file, raw: files[file] };
};
const expand = (source, files) => expandIncludes(readShaderText(source), loaderOf(files));
const MAIN = 'void main() { gl_FragColor = vec4(red(), 0, 0, 1); }';

describe('expandIncludes', () => {
  it('returns text without includes at once', () => {
    const text = readShaderText('// #include "a"\n/*\n#include "b"\n*/');
    expect(expandIncludes(text, loaderOf({}))).to.equal(text);
  });

  it('nests, each file relative to the one that names it', async () => {
    const text = await expand(`/* a\n */ # include "http://test/lib/red.glsl" /* b\n */\n${MAIN}`, {
      '/lib/red.glsl': '\ufeff#include <../one.glsl> // why\r\nfloat red() { return ONE; }',
      '/one.glsl': '#define ONE 1.',
    });
    expect(text.lines).to.have.length(text.code.split('\n').length);
    expect(drawAdapted(text).pixels.slice(0, 4)).to.eql([255, 0, 0, 255]);
  });

  for (const [guard, raw] of Object.entries({
    '#pragma once': '#pragma once\nfloat red() { return 1.; }',
    '#ifndef': '#ifndef RED\n#define RED\nfloat red() { return 1.; }\n#endif',
  })) {
    it(`takes a file twice under ${guard}`, async () => {
      const text = await expand(`#include "a"\n#include "b"\n${MAIN}`, { '/a': raw, '/b': '#include "a"' });
      expect(drawAdapted(text).pixels[0]).to.equal(255);
    });
  }

  it('lets an include fail where #if skips it', async () => {
    const source = `#include "a"\n#ifndef RED\n#include <math.h>\n#endif\n#include "b"\n${MAIN}`;
    const text = await expand(source, { '/a': '#define RED', '/b': 'float red() { return 1.; }' });
    expect(drawAdapted(text).pixels[0]).to.equal(255);
  });

  it('keeps the file and line of a compile error', async () => {
    const files = { '/a': '\n\nfloat red() { return oops; }', '/b': '\n\n\n' };
    const inFile = await errorOf(async () => drawAdapted(await expand(`#include "a"\n${MAIN}`, files)));
    expect(inFile.at).to.include({ file: '/a', line: 3 });
    const afterFile = await errorOf(async () => drawAdapted(await expand(`#include "b"\n${MAIN}`, files)));
    expect(afterFile.at).to.include({ file: undefined, line: 2 });
  });

  const numbered = (count, raw) =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`/${i}`, raw(i + 1)]));
  const refusals = {
    'a missing file': [{ '/0': '\n#include "gone"' }, /"gone": 404/, { file: '/0', line: 2 }],
    'a name without quotes': [{ '/0': '#include a' }, /quotes/, { file: '/0', line: 1 }],
    'a cycle': [{ '/0': '#include "1"', '/1': '\n#include "./0"' }, /cycle/, { file: '/1', line: 2 }],
    'deep nesting': [numbered(50, (next) => `#include "${next}"`), /limit of 32/, { line: 1 }],
    'a fan-out': [
      { ...numbered(25, (next) => `#include "${next}"\n`.repeat(2)), '/25': '' },
      /limit of 5000/,
      {},
    ],
    'too much text': [{ '/0': '#include "1"\n'.repeat(3), '/1': ' '.repeat(9e5) }, /characters/, { line: 3 }],
  };
  for (const [name, [files, message, at]] of Object.entries(refusals)) {
    it(`refuses ${name} at the including line`, async () => {
      const error = await errorOf(() => expand('#include "0"', files));
      expect(error).to.be.instanceOf(ShaderError);
      expect(error.message).to.match(message);
      expect(error.at).to.include(at);
    });
  }
});
