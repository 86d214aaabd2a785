import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintKeymap } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState } from '@codemirror/state';
import { drawSelection, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { completeFromManifest } from './completion.js';
import { glsl } from './glsl.js';
import { highlighter, markup } from './language.js';

/** A document with a history of its own. */
export function createState(doc: string, onEdit: () => void): EditorState {
  return EditorState.create({
    doc,
    extensions: [
      markup,
      glsl.support,
      markup.language.data.of({ autocomplete: completeFromManifest }),
      syntaxHighlighting(highlighter),
      lineNumbers(),
      history(),
      drawSelection(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ icons: false }),
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
        { key: 'Tab', run: acceptCompletion },
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({
        'aria-label': 'Markup. Press Escape, then Tab, to leave the editor.',
        tabindex: '0',
      }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ],
  });
}
