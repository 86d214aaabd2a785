import { authoredShaders } from '../../core/render/hooks.js';
import { roleOf } from '../../core/render/roles.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { parseShader } from './parse.js';
import type { applyEdits, Edits } from './tokens.js';

// They come through the hook, so that importing this file loads no parser for a page without shader text.
declare module '../../core/render/hooks.js' {
  interface AuthoredShaders {
    parse: typeof parseShader;
    applyEdits: typeof applyEdits;
    join(...texts: (ShaderCode | string)[]): ShaderCode;
  }
}

/**
 * Turns some of a vertex shader's attributes into plain variables, which are filled before its `main` runs.
 * `values` has a vec4 expression for each, by its role or else its name. `onOther` hears of those that stay.
 */
export function fillAttributes(
  text: ShaderCode,
  values: Record<string, string | undefined>,
  onOther?: (name: string) => void,
): ShaderCode {
  const glsl = authoredShaders.value!;
  const { variables, functions, lines, code, macroCode } = glsl.parse(text);
  const tokens = [...code, ...macroCode];
  const inputs = variables.filter(
    ({ name, prefix }) =>
      prefix.some((token) => /^(attribute|in)$/.test(token.text)) &&
      tokens.some((token) => token !== name && token.text === name.text),
  );
  const edits: Edits = new Map();
  let [declarations, assignments] = ['', ''];
  for (const { name, prefix } of inputs) {
    const key = roleOf(name.text) ?? (inputs.length > 1 ? name.text : 'position');
    const value = Object.hasOwn(values, key) && values[key];
    if (!value) {
      onOther?.(name.text);
      continue;
    }
    const type = prefix.at(-1)!.text;
    // Renamed and not erased, since its statement may declare other attributes too.
    edits.set(name, `gle_spare${edits.size}`);
    declarations += `${type} ${name.text};`;
    assignments += `${name.text} = ${type}(${value});`;
  }
  if (!edits.size || !functions.has('main')) return text;
  for (const token of lines.flat()) if (token.text === 'main') edits.set(token, 'gle_filled');
  return glsl.join(
    // First, so that the author's macros do not reach it.
    `${declarations} void gle_filled(); void main() { ${assignments} gle_filled(); }`,
    { code: glsl.applyEdits(text.code, edits), lines: text.lines },
  );
}
