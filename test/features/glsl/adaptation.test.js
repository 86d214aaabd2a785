import fc from 'fast-check';
import { WEBGL1_SHADERS } from './samples.js';
import { expectSamePicture, readPixels } from '../../support/index.js';
import { mountPaused } from '../shaders/helpers.js';

/** One shader of each dialect. Names that start with `N_` are the author's to choose. */
const SHADERS = [
  `float N_a ( vec2 N_b ) { return fract ( N_b . x * iTime ) ; } void mainImage ( out vec4 N_c , in vec2 N_d )
    { vec2 N_b = N_d / iResolution . xy ; N_c = vec4 ( N_a ( N_b ) , N_b , 0. ) ; }`,
  `uniform vec2 u_resolution ; uniform float u_time ; float N_a = u_time * .2 ; float N_b ( float N_c ) { return fwidth ( N_c * N_c ) ; }
    void main ( ) { vec2 N_d = gl_FragCoord . xy / u_resolution ; gl_FragColor = vec4 ( N_d , N_a + N_b ( N_d . x * 4. ) , 1. ) ; }`,
  `varying vec2 surfacePosition ; struct N_a { vec2 N_b ; } ; N_a N_c ( ) { return N_a ( surfacePosition + .5 ) ; }
    void main ( void ) { N_a N_d = N_c ( ) ; gl_FragData [ 0 ] = vec4 ( N_d . N_b , 0. , 1. ) ; }`,
  `const float N_a = .5 ; vec4 N_b ( vec2 N_c ) { return vec4 ( N_c , progress * N_a , 1. ) ; }
    vec4 transition ( vec2 N_d ) { return N_b ( N_d * ratio ) ; }`,
];
const NAMES =
  'time uv position color resolution mouse main_ delta frame from to x backbuffer v_texcoord fragColor hover'.split(
    ' ',
  );
/** Free in 1.00 only. */
const OLD_NAMES = 'texture sample round inverse filter smooth layout uint active'.split(' ');
const GAPS = [
  ' ', '\t', '\n', '\r\n', '\r', '\u00a0', '\n\n  ', '/**/', ' \\\n',
  '/* void main() { gl_FragColor = vec4(1); } */',
  '// void mainImage(out vec4 c, in vec2 p) {\n',
  '/* vec4 transition(vec2 uv)\n#version 300 es\n*/',
  '// uniform sampler2D backbuffer; 注释 “a” /*\n',
  '/*\n#include "missing"\n#ifdef BUFFER_0 // */',
  '\n#if 0\nvoid main() { mainImage(); } out vec4 c;\n#endif\n',
]; // prettier-ignore

describe('the picture stays the same', () => {
  async function check(source, variants, numRuns) {
    const scene = await mountPaused(
      '<gl-shader progress="0.5"></gl-shader>',
      'width="16" height="16" time="1.5"',
    );
    const draw = async (text) => {
      // The last good picture would hide a text that draws nothing.
      const element = scene.firstElementChild.cloneNode();
      scene.replaceChildren(Object.assign(element, { fragmentShader: text }));
      return readPixels(scene);
    };
    const expected = await draw(source);
    const property = fc.asyncProperty(variants, async (text) =>
      expectSamePicture(await draw(text), expected),
    );
    await fc.assert(property, { seed: 7, numRuns, endOnFailure: true });
  }

  SHADERS.forEach((source, index) => {
    it(`under any comments, white space and names (${['Shadertoy', 'glslCanvas', 'Sandbox', 'transition'][index]})`, () => {
      const words = source.split(/\s+/);
      const variants = fc
        .tuple(
          fc.array(fc.constantFrom(...GAPS), { minLength: words.length, maxLength: words.length }),
          fc.shuffledSubarray(index ? [...NAMES, ...OLD_NAMES] : NAMES, { minLength: 4, maxLength: 4 }),
        )
        .map(([gaps, names]) =>
          words
            .map((word, i) => gaps[i] + word.replace(/N_(\w)/, (_, letter) => names['abcd'.indexOf(letter)]))
            // A slash would join the comment after it.
            .map((word, i) => (words[i] === '/' ? `${word} ` : word))
            .join(''),
        );
      return check(source, variants, 15);
    });
  });

  it('when a shader that must be raised has comments between its lines', () => {
    const source = WEBGL1_SHADERS['derivatives behind their macro'];
    const lines = source.split('\n');
    const gaps = fc.array(fc.constantFrom(...GAPS), { minLength: lines.length, maxLength: lines.length });
    return check(
      source,
      gaps.map((gap) => lines.map((line, i) => `${line}\n${gap[i]} \n`).join('')),
      10,
    );
  });
});
