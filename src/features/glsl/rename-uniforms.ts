import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { parseShader } from './parse.js';
import { applyEdits, has, type Edits } from './tokens.js';

/**
 * The same text with some uniforms declared under spare names, so that the library can declare theirs as something
 * else. Returns undefined if one of them is an array, or is declared by a macro.
 */
export function withoutUniforms(text: ShaderCode, names: readonly string[]): ShaderCode | undefined {
  const { variables, macroCode } = parseShader(text);
  const edits: Edits = new Map();
  for (const { name, prefix, suffix } of variables) {
    if (!has(prefix, 'uniform') || !names.includes(name.text)) continue;
    if (suffix.length > 1 || macroCode.includes(name)) return undefined;
    edits.set(name, `gle_spare${edits.size}`);
  }
  return { code: applyEdits(text.code, edits), lines: text.lines };
}
