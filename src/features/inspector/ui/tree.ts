import { h, type ComponentChild } from 'preact';
import type { Session } from '../session.js';
import { parentOf } from '../tags.js';
import { Pager } from './pager.js';
import { tagText } from './parts.js';

/** The scene's tags, of which one is chosen. */
export class Tree {
  readonly #pager = new Pager('tags', 100);
  /** The tag that was last scrolled to. */
  #shown: Element | undefined;

  render(session: Session): ComponentChild {
    const { tags, selected } = session;
    const at = tags.findIndex(({ element }) => element === selected);
    const isNew = at >= 0 && selected !== this.#shown;
    if (isNew) this.#pager.show(at);
    if (isNew) this.#shown = selected;
    const onKeyDown = (event: KeyboardEvent): void => {
      const next = tags[at + 1]?.element;
      const targets: Record<string, Element | null | undefined> = {
        ArrowUp: tags[at - 1]?.element,
        ArrowDown: next,
        ArrowLeft: parentOf(selected),
        ArrowRight: next && parentOf(next) === selected ? next : null,
        Home: tags[0].element,
        End: tags.at(-1)!.element,
      };
      if (event.key in targets) event.preventDefault();
      if (targets[event.key]) session.select(targets[event.key]!);
    };
    // Not `scrollIntoView`, which would move the page too.
    const reveal = (item: HTMLElement | null): void => {
      if (!item || !isNew) return;
      const list = item.parentElement!;
      const { offsetTop: top, offsetHeight: height } = item;
      list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + height - list.clientHeight));
    };
    const indices = this.#pager.indices(tags.length);
    const items = indices.map((index) => {
      const { element, level } = tags[index];
      const isSelected = index === at;
      const state = {
        'aria-level': level,
        'aria-selected': isSelected,
        style: { '--level': Math.min(level, 8) },
      };
      const onClick = (): void => session.select(element);
      return h(
        'div',
        { id: `tag${index}`, role: 'treeitem', ...state, onClick, ref: isSelected ? reveal : null },
        tagText(element),
      );
    });
    const active = indices.includes(at) ? `tag${at}` : undefined;
    return h(
      'div',
      { class: 'tree' },
      items.length > 0 &&
        h(
          'div',
          { role: 'tree', 'aria-label': 'Tags', 'aria-activedescendant': active, tabIndex: 0, onKeyDown },
          items,
        ),
      this.#pager.render(tags.length, session.redraw),
    );
  }
}
