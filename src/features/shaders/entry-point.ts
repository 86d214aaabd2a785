import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { parseShader } from '../glsl/parse.js';
import { has } from '../glsl/tokens.js';

/** Whether a shader has no `main`, but does have this function, perhaps by way of a macro. */
export function startsAt(text: ShaderCode, name: string): boolean {
  const { functions, macros, macroCode } = parseShader(text);
  return !functions.has('main') && (functions.has(name) || macros.has(name) || has(macroCode, name));
}

/** Declarations of the uniforms, each such as `vec3 iResolution`, whose names the author has left free. */
export function declareInputs(text: ShaderCode, inputs: string[]): string {
  const { variables, functions } = parseShader(text);
  const taken = new Set([...variables.map(({ name }) => name.text), ...functions]);
  return inputs.map((input) => (taken.has(input.split(/\W/)[1]) ? '' : `uniform ${input};`)).join('');
}
