import { inspectShader } from '../../glsl/inspect.js';
import { parseShader } from '../../glsl/parse.js';
import { joinShaderTexts, type ShaderText } from '../../glsl/text.js';
import type { Provider, ShaderPart } from '../../scene/shader-part.js';
import type { BufferPlan } from './buffers.js';

const surfaceSize: Provider = ({ width, height }) => [width / height, 1];

export const SANDBOX_INPUTS: ShaderPart = {
  vertexHeader: 'uniform vec2 gle_surface;',
  outputs: { surfacePosition: 'vec4((uv - .5) * gle_surface, 0, 1)' },
  uniforms: { surfaceSize, gle_surface: surfaceSize },
};

/** A shader that reads `backbuffer` is drawn into it, and this shows the result. */
export const showBackbuffer = (): ShaderText =>
  joinShaderTexts(
    'uniform sampler2D gle_result;varying vec2 uv;void main(){gl_FragColor=texture2D(gle_result,uv);}',
  );

export function sandboxBuffers(text: ShaderText): BufferPlan[] {
  const { code, macroCode } = parseShader(text);
  // The site's template declares it, so most that name it never read it.
  const isRead = [...code, ...macroCode].filter((token) => token.text === 'backbuffer').length > 1;
  const isDeclared = inspectShader(text, 'fragment').uniforms.some(({ name }) => name === 'backbuffer');
  return isRead && isDeclared ? [{ sampler: 'backbuffer', type: 'unsigned-byte', text }] : [];
}
