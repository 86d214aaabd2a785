import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { adaptShader } from '../../../src/features/glsl/adapt.ts';
import { inspectShader } from '../../../src/features/glsl/inspect.ts';
import { explainLog } from '../../../src/features/diagnostics/shader-log.ts';
import { readShaderText, ShaderError } from '../../../src/features/glsl/text.ts';
import { WEBGL1_SHADERS } from './samples.js';

const PIECES = [
  ...'\n \\ # ( ) { } [ ] , ; = / * ! - < 0 1 a b − \r \ufeff // /* */'.split(' '),
  ...'#if #ifdef #elif #else #endif #define #undef #version #extension #pragma'
    .split(' ')
    .map((word) => `\n${word}`),
  ...'300 defined uniform varying in out const invariant layout float vec4 sampler2D texture2D main max'.split(
    ' ',
  ),
  ...'constructor __proto__ gl_FragData fwidth struct'.split(' '),
];

/** Adapting gives text with a source for each line, or a ShaderError. */
function adaptsOrRefuses(source) {
  const text = readShaderText(source);
  for (const stage of ['vertex', 'fragment']) {
    for (const version of [inspectShader(text, stage).version, 300]) {
      let adapted;
      try {
        adapted = adaptShader(text, stage, { version, after: 'gle_color;' });
      } catch (error) {
        if (error instanceof ShaderError && error.at) continue;
        throw error;
      }
      expect(adapted.lines.length).to.equal(adapted.code.split('\n').length);
      expect(adapted.lines.filter(Boolean)).to.include(text.lines.at(-1));
    }
  }
}

describe('any shader text gives a result or a clear error', () => {
  const piece = fc.constantFrom(...PIECES);

  it('a soup of tokens', () => {
    const soup = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(' '));
    fc.assert(fc.property(soup, adaptsOrRefuses), { seed: 1, numRuns: 1500 });
  });

  it('any characters', () => {
    fc.assert(fc.property(fc.string({ unit: 'binary' }), adaptsOrRefuses), { seed: 2, numRuns: 300 });
  });

  it('a real shader, damaged', () => {
    const damage = fc.array(fc.tuple(fc.nat(500), fc.nat(12), piece), { maxLength: 4 });
    const property = fc.property(fc.constantFrom(...Object.values(WEBGL1_SHADERS)), damage, (source, cuts) =>
      adaptsOrRefuses(
        cuts.reduce((s, [at, length, text]) => `${s.slice(0, at)} ${text} ${s.slice(at + length)}`, source),
      ),
    );
    fc.assert(property, { seed: 3, numRuns: 800 });
  });

  it('any log', () => {
    const log = fc.tuple(fc.constantFrom('', 'ERROR: 0:', 'ERROR: 0:9: ', '0:1(2): error: '), fc.string());
    const property = fc.property(
      log,
      (parts) => explainLog(parts.join(''), readShaderText('a')).message !== '',
    );
    fc.assert(property, { seed: 4 });
  });

  it('any log, of a damaged shader', () => {
    const causes = [
      "'}' : syntax error",
      "'a' : undeclared identifier",
      "'b' : no matching overloaded function",
    ];
    const soup = fc.array(piece, { maxLength: 30, size: 'max' });
    const property = fc.property(soup, fc.nat(6), fc.constantFrom(...causes), (pieces, line, cause) => {
      const error = explainLog(`ERROR: 0:${line}: ${cause}`, readShaderText(pieces.join(' ')));
      return error instanceof ShaderError && error.message !== '';
    });
    fc.assert(property, { seed: 5, numRuns: 3000 });
  });

  const numbered = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
  const extremes = {
    'macros that double': `${numbered(60, (i) => `#define m${i} m${i + 1} m${i + 1}`)}\nm0`,
    'a long chain of macros': `${numbered(1e4, (i) => `#define m${i} m${i + 1}`)}\nm0`,
    'deep brackets in #if': `#if ${'(!'.repeat(2e4)}`,
    'deep #if': '#if 1\n'.repeat(2e4),
    'many variables in one statement': `float ${'a = b, '.repeat(1e4)}c;`,
    'many arrays of samplers': numbered(5000, (i) => `uniform sampler2D s${i}[n];`),
    'many open comments': '/* '.repeat(1e5),
    'a comment that carries on': `// ${'\\\n'.repeat(1e5)}`,
  };
  for (const [name, source] of Object.entries(extremes))
    it(name, () => adaptsOrRefuses(source)).timeout(20000);
});
