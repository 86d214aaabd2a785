import type { Declaration, ShaderOutline, ShaderStage } from '../../core/render/hooks.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { parseShader, type ParsedShader } from './parse.js';
import { has } from './tokens.js';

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
  for (const { name, prefix, suffix } of variables) {
    if (qualifiers.some((qualifier) => has(prefix, qualifier))) {
      byName.set(name.text, {
        name: name.text,
        type: prefix.at(-1)!.text,
        flat: has(prefix, 'flat'),
        isArray: suffix[0].text === '[',
      });
    }
  }
  return [...byName.values()];
}

const cache = {
  vertex: new WeakMap<ShaderCode, ShaderOutline>(),
  fragment: new WeakMap<ShaderCode, ShaderOutline>(),
};

/** What a stage needs of the other stage and of the scene, read without compiling it. */
export function inspectShader(text: ShaderCode, stage: ShaderStage): ShaderOutline {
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
