// A comment after a uniform gives its default: `// = 0.5 in 0..2`, `// = vec2(1, 0)` or `/* = #ff8800 */`.
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { GlslType } from '../../core/scene/shader-chunk.js';
import { parseUniform } from './parse-uniform.js';
import { parseShader } from './parse.js';
import { has } from './tokens.js';

export interface UniformComment {
  /** From the `=`, or from the `in` of a range that has no default, to the end of the line. */
  text: string;
  /** The default, as an attribute would give it. */
  value: string | undefined;
}

const COMMENT = /^[ \t;]*\/[/*][ \t]*((?:=|in\b).*?)(\*\/|\n|$)/;
const NUMBERS = /^=\s*(?:\w*vec\d\s*\(\s*)?((?:[-+]?\.?\d[\d.]*(?:e[-+]?\d+)?[\s,]*)+)/i;
const WORD = /^=\s*([#\w-]+(\(.*\))?)/;
const WORDS = /^=\s*(([#\w-]+(\(.*\))?(, *)?)+)/;

function readValue(comment: string, type: string, isArray: boolean): string | undefined {
  const numbers = NUMBERS.exec(comment)?.[1].match(/[^\s,]+/g);
  if (!numbers) return (isArray ? WORDS : WORD).exec(comment)?.[1];
  // One number stands for every part, as in GLSL.
  return (numbers[1] ? numbers : Array(+type.at(-1)! || 1).fill(numbers[0])).map(Number).join(' ');
}

const cache = new WeakMap<ShaderCode, Map<string, UniformComment>>();

/** By the uniform's name. A comment follows the name, or serves all the names of a statement from its end. */
export function uniformComments(shader: ShaderCode): Map<string, UniformComment> {
  if (!cache.has(shader)) {
    const comments = new Map<string, UniformComment>();
    const { variables } = parseShader(shader);
    const statementEnds = new Map(variables.map(({ prefix, suffix }) => [prefix, suffix.at(-1)!.start]));
    const commentAt = (start?: number): string | undefined => COMMENT.exec(shader.code.slice(start))?.[1];
    for (const { name, prefix, suffix } of variables) {
      const text = commentAt(name.start + name.text.length) ?? commentAt(statementEnds.get(prefix));
      if (text && has(prefix, 'uniform'))
        comments.set(name.text, { text, value: readValue(text, prefix.at(-1)!.text, has(suffix, '[')) });
    }
    cache.set(shader, comments);
  }
  return cache.get(shader)!;
}

/** The numbers of a uniform's default, if it has one. */
export function defaultOf(
  shader: ShaderCode | undefined,
  name: string,
  type: GlslType,
): ArrayLike<number> | undefined {
  const value = shader && uniformComments(shader).get(name)?.value;
  try {
    return value ? parseUniform(value, type) : undefined;
  } catch {
    // A comment such as `// = seconds since the start` is no mistake.
    return undefined;
  }
}
