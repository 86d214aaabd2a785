import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import { parseShader } from '../glsl/parse.js';
import { applyEdits, type Edits } from '../glsl/tokens.js';

const OPAQUE: ShaderChunk = { fragmentEnd: 'gle_color.a = 1.;' };
const BLACK_IF_DISCARDED: ShaderChunk = {
  fragmentHeader: 'bool gle_cut = false;',
  fragmentEnd: 'gle_color = vec4(gle_cut ? vec3(0) : gle_color.rgb, 1);',
};

/** Has `discard` set a flag instead. The flag ends every loop, since one may have had no other way out. */
function flagDiscards(text: ShaderCode): ShaderCode | undefined {
  const { code, macroCode } = parseShader(text);
  const tokens = [...code, ...macroCode];
  if (!tokens.some((token) => token.text === 'discard')) return undefined;
  const edits: Edits = new Map();
  /** The word before each open bracket. */
  const open: string[] = [];
  tokens.forEach((token, index) => {
    if (token.text === 'discard') edits.set(token, 'gle_cut = true');
    if (token.text === '(') {
      open.push(tokens[index - 1]?.text);
      if (open.at(-1) === 'while') edits.set(token, '(!gle_cut && (');
    } else if (token.text === ')') {
      const word = open.pop();
      if (word === 'while') edits.set(token, '))');
      if (word === 'for') edits.set(token, ') if (gle_cut) break; else ');
    }
  });
  return { code: applyEdits(text.code, edits), lines: text.lines };
}

/** Shows a shader as a site with a black page does: opaque, and black where it discards. */
export function showOverBlack(draft: MaterialDraft, opacity: number): void {
  const flagged = flagDiscards(draft.fragment!);
  draft.fragment = flagged ?? draft.fragment;
  draft.chunks = [...draft.chunks, flagged ? BLACK_IF_DISCARDED : OPAQUE];
  // The same picture as blending an opaque colour, and quicker.
  if (opacity === 1) draft.blend = 'none';
}
