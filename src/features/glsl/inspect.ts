import { parseShader, type ParsedShader } from './parse.js';
import type { ShaderText } from './text.js';
import { has } from './tokens.js';

export type ShaderStage = 'vertex' | 'fragment';

export interface Declaration {
  name: string;
  /** For an array, the type of its elements. */
  type: string;
  flat: boolean;
}

export interface ShaderOutline {
  /** The lowest version that WebGL2 can compile it as. */
  version: 100 | 300;
  /** A vertex shader's outputs, or a fragment shader's inputs. */
  varyings: Declaration[];
  /** In the order declared. */
  uniforms: Declaration[];
}

const EXTENSION_FEATURE = /^(dFd[xy]|fwidth|(texture\w+(Lod|Grad)|gl_FragDepth)EXT)$/;

function usesExtensions({ code, macroCode, functions }: ParsedShader): boolean {
  return [...code, ...macroCode].some(({ text }, index, tokens) =>
    text === 'gl_FragData'
      ? tokens[index + 2]?.text !== '0'
      : EXTENSION_FEATURE.test(text) && !functions.has(text),
  );
}

function declared({ variables }: ParsedShader, ...qualifiers: string[]): Declaration[] {
  const byName = new Map<string, Declaration>();
  for (const { name, prefix } of variables) {
    if (qualifiers.some((qualifier) => has(prefix, qualifier))) {
      byName.set(name.text, { name: name.text, type: prefix.at(-1)!.text, flat: has(prefix, 'flat') });
    }
  }
  return [...byName.values()];
}

const cache = {
  vertex: new WeakMap<ShaderText, ShaderOutline>(),
  fragment: new WeakMap<ShaderText, ShaderOutline>(),
};

/** What a stage needs of the other stage and of the scene, read without compiling it. */
export function inspectShader(text: ShaderText, stage: ShaderStage): ShaderOutline {
  let outline = cache[stage].get(text);
  if (!outline) {
    const shader = parseShader(text);
    outline = {
      version: usesExtensions(shader) ? 300 : shader.written,
      varyings: declared(shader, 'varying', stage === 'vertex' ? 'out' : 'in'),
      uniforms: declared(shader, 'uniform'),
    };
    cache[stage].set(text, outline);
  }
  return outline;
}
