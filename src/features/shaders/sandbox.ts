import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { ShaderChunk, UniformProvider } from '../../core/scene/shader-chunk.js';
import { inspectShader } from '../glsl/inspect.js';
import { parseShader } from '../glsl/parse.js';
import { joinShaderTexts } from '../glsl/text.js';
import { has } from '../glsl/tokens.js';
import type { BufferPlan } from './buffers.js';

const surfaceSize: UniformProvider = ({ width, height }) => [width / height, 1];

export const SANDBOX_INPUTS: ShaderChunk = {
  vertexHeader: 'uniform vec2 gle_surface;',
  outputs: { surfacePosition: 'vec4((uv - .5) * gle_surface, 0, 1)' },
  uniforms: { surfaceSize, gle_surface: surfaceSize },
};

/** A shader that reads `backbuffer` is drawn into it, and this shows the result. */
export const showBackbuffer = (): ShaderCode =>
  joinShaderTexts(
    'uniform sampler2D gle_result;varying vec2 uv;void main(){gl_FragColor=texture2D(gle_result,uv);}',
  );

/** The site's template declares names that most shaders never read. */
function reads(text: ShaderCode, name: string): boolean {
  const { code, macroCode } = parseShader(text);
  return [...code, ...macroCode].filter((token) => token.text === name).length > 1;
}

const OWN_NAMES = ['backbuffer', 'surfacePosition', 'surfaceSize'];
const COMMON_NAMES = ['time', 'mouse', 'resolution'];

/**
 * Whether a shader reads nothing but the site's inputs, and declares either one that only the site has, or
 * what its template does: a precision, `resolution`, and `time` or `mouse`.
 */
export function isSandbox(text: ShaderCode): boolean {
  const { written, code } = parseShader(text);
  const { uniforms, varyings } = inspectShader(text, 'fragment');
  const names = [...uniforms, ...varyings].map(({ name }) => name);
  const declares = (name: string): boolean => names.includes(name);
  const templated =
    has(code, 'precision') && declares('resolution') && (declares('time') || declares('mouse'));
  return (
    written === 100 &&
    (templated || OWN_NAMES.some(declares)) &&
    names.every((name) => OWN_NAMES.includes(name) || COMMON_NAMES.includes(name) || !reads(text, name))
  );
}

export function sandboxBuffers(text: ShaderCode): BufferPlan[] {
  const isDeclared = inspectShader(text, 'fragment').uniforms.some(({ name }) => name === 'backbuffer');
  return isDeclared && reads(text, 'backbuffer')
    ? [{ sampler: 'backbuffer', type: 'unsigned-byte', text }]
    : [];
}
