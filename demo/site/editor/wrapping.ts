import type { Extension } from '@codemirror/state';
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';

const indents = new MatchDecorator({
  regexp: /^( *)\S/g,
  decorate(add, from, _to, [, spaces]): void {
    // Any deeper, and a phone would have no room left for the rest of the line.
    const style = `--indent: min(${spaces.length + 2}ch, 22vw)`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

/** Wraps long lines, and gives each the `--indent` at which styles/code.css continues it. */
export const wrapLines: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      decorations: indents.createDeco(view),
      update({ view, docChanged, viewportChanged }: ViewUpdate): void {
        if (docChanged || viewportChanged) this.decorations = indents.createDeco(view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  ),
];
