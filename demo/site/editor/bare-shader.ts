// A shader with no markup round it would be shown as text, so it is given the tags that draw it.
import { EditorState, type Extension, type Transaction, type TransactionSpec } from '@codemirror/state';
import { isolateHistory } from '@codemirror/commands';
import { withoutComments } from './glsl-comments.js';
import { contains, outline, SHADER_HOLDERS } from './outline.js';

const ENTRY_POINT = /\b(void\s+(main|mainImage)|vec4\s+transition)\s*\([^)]*\)\s*\{/;
const TAG = /^\s*<|<\/?(script|gl-|textarea|pre\b)/i;

export function isWholeShader(text: string): boolean {
  const code = withoutComments(text);
  return ENTRY_POINT.test(code) && !TAG.test(code);
}

/** A line that a backslash continues is left alone, since it may start in the middle of a word. */
const indent = (text: string, by: string): string => text.replace(/(?<!\\\n)^(?=.)/gm, by);

/** The tags before and after a shader. Pictures that it reads start as the sample one. */
function tagsRound(shader: string): [string, string] {
  const code = withoutComments(shader);
  const script = (stage: string): string => `  <script type="x-shader/x-${stage}">\n`;
  if (/\bgl_Position\b/.test(code))
    return [`<gl-triangle>\n${script('vertex')}`, '\n  </script>\n</gl-triangle>'];
  const samplers = [...new Set(code.match(/\b(iChannel[0-3]|u_tex\d)\b/g))].sort();
  const textures = samplers.map((name) => `  <gl-texture name="${name}" src="hills.svg"></gl-texture>\n`);
  const opening = /\bgetToColor\b/.test(code)
    ? '<gl-pass id="next" clear-color="teal"></gl-pass>\n<gl-shader from="hills.svg" to="#next" progress="0.5">'
    : '<gl-shader>';
  return [`${opening}\n${textures.join('')}${script('fragment')}`, '\n  </script>\n</gl-shader>'];
}

function shaderTags(text: string): string {
  const shader = text
    // Chat and Markdown put a fence round code.
    .replace(/^\s*```.*|```\s*$/g, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n|\s+$/g, '')
    // In a comment, either of these would change where HTML ends the script.
    .replace(/<(?=\/script|!--)/gi, '< ');
  const [before, after] = tagsRound(shader);
  return before + indent(shader, '    ') + after;
}

export const shaderScene = (text: string): string =>
  `<gl-scene>\n${indent(shaderTags(text), '  ')}\n</gl-scene>`;

function wrap(transaction: Transaction, isDisposable: (doc: string) => boolean): TransactionSpec | undefined {
  const old = transaction.startState.doc.toString();
  const changes: { from: number; to: number; text: string }[] = [];
  transaction.changes.iterChanges((from, to, _from, _to, text) =>
    changes.push({ from, to, text: String(text) }),
  );
  const [{ from, to, text }] = changes;
  const put = (from: number, to: number, insert: string): TransactionSpec => ({
    changes: { from, to, insert },
    selection: { anchor: from },
    scrollIntoView: true,
    userEvent: 'input.paste',
    annotations: isolateHistory.of('full'),
  });
  const whole = transaction.newDoc.toString();
  if (changes.length > 1 || !isWholeShader(text)) {
    if (!isWholeShader(whole)) return undefined;
    // It is being typed, so the text and the caret stay as they are.
    const [before, after] = tagsRound(whole);
    const opening = `<gl-scene>\n${before}`;
    const insert = `${opening}${whole}${after}\n</gl-scene>`;
    return {
      ...put(0, old.length, insert),
      selection: { anchor: opening.length + transaction.newSelection.main.head },
    };
  }
  if (isWholeShader(whole)) return put(0, old.length, shaderScene(whole));
  if (from === to && isDisposable(old)) return put(0, old.length, shaderScene(text));
  const around = outline(old).filter(({ whole }) => whole.from < from && to < whole.to);
  const parent = around.at(-1);
  if (parent && (SHADER_HOLDERS.includes(parent.name) || !contains(parent.content, { from, to })))
    return undefined;
  return put(
    from,
    to,
    `${around.some(({ name }) => name === 'gl-scene') ? shaderTags(text) : shaderScene(text)}\n`,
  );
}

/** Wraps a shader that is pasted or typed outside a `<script>`. It replaces a document that is disposable. */
export function wrapBareShaders(isDisposable: (doc: string) => boolean): Extension {
  return EditorState.transactionFilter.of((transaction) => {
    const isInput = transaction.docChanged && transaction.isUserEvent('input');
    return (isInput && wrap(transaction, isDisposable)) || transaction;
  });
}
