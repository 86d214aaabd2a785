import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { parseShader } from '../glsl/parse.js';
import { joinShaderTexts } from '../glsl/text.js';
import { directiveOf } from '../glsl/tokens.js';
import type { BufferPlan } from './buffers.js';

/** A shader that asks whether `BUFFER_0` is defined is also drawn with it defined, into `u_buffer0`. */
export function canvasBuffers(text: ShaderCode): BufferPlan[] {
  const { lines, macros } = parseShader(text);
  const asked = lines
    .filter((line) => /^(el)?if/.test(directiveOf(line) ?? ''))
    .flatMap((line) => line.map((token) => token.text))
    .filter((word) => /^BUFFER_\d\d?$/.test(word) && !macros.has(word));
  return [...new Set(asked.map((word) => +word.slice(7)))]
    .sort((a, b) => a - b)
    .map((number) => ({
      sampler: `u_buffer${number}`,
      type: 'float',
      text: joinShaderTexts(`#define BUFFER_${number}`, text),
    }));
}
