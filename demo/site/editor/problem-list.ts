import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorView } from '@codemirror/view';
import { create } from '../dom.js';

const MAX_LISTED = 20;

function createProblem(view: EditorView, { from, to, message, severity }: Diagnostic): HTMLElement {
  const onclick = (): void => {
    view.dispatch({ selection: { anchor: Math.min(from, view.state.doc.length) }, scrollIntoView: true });
    view.focus();
  };
  const place = create('b', {}, to ? `Line ${view.state.doc.lineAt(from).number}` : 'Page');
  return create('button', { className: severity, onclick }, place, ' ', create('span', {}, message));
}

/** Marks problems in the editor, and lists them in `list`. */
export function showProblems(view: EditorView, list: HTMLElement, diagnostics: Diagnostic[]): void {
  const { head } = view.state.selection.main;
  const before = view.scrollDOM.getBoundingClientRect();
  const caret = view.hasFocus && view.coordsAtPos(head);
  view.dispatch(setDiagnostics(view.state, diagnostics));
  list.replaceChildren(...diagnostics.slice(0, MAX_LISTED).map((each) => createProblem(view, each)));
  // The list takes its room from the bottom of the editor, where the caret may have been.
  if (caret && caret.top < before.bottom && caret.bottom > view.scrollDOM.getBoundingClientRect().bottom)
    view.dispatch({ effects: EditorView.scrollIntoView(head) });
}
