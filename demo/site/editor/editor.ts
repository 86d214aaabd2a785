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
import {
  drawSelection,
  EditorView,
  keymap,
  lineNumbers,
  tooltips,
  type Rect,
  type ViewUpdate,
} from '@codemirror/view';
import { wrapBareShaders } from './bare-shader.js';
import { completeFromManifest } from './completion.js';
import { glsl } from './glsl.js';
import { highlighter, markup } from './language.js';
import { wrapLines } from './wrapping.js';

/** What a phone's keyboard leaves of the window. */
function visibleArea(): Rect {
  const { offsetLeft: left, offsetTop: top, width, height } = visualViewport!;
  return { left, top, right: left + width, bottom: top + height };
}

/** A document with a history of its own. A pasted shader replaces one for which `isDisposable` holds. */
export function createState(
  doc: string,
  onEdit: (update: ViewUpdate) => void,
  isDisposable: (doc: string) => boolean,
): EditorState {
  return EditorState.create({
    doc,
    extensions: [
      markup,
      glsl.support,
      markup.language.data.of({ autocomplete: completeFromManifest }),
      syntaxHighlighting(highlighter),
      lineNumbers(),
      wrapLines,
      wrapBareShaders(isDisposable),
      tooltips({ tooltipSpace: visibleArea }),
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
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update)),
    ],
  });
}
