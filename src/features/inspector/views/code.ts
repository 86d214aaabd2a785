import { h, type ComponentChild } from 'preact';
import type { Block } from '../../export/listing/listing.js';
import { writeListing, type WrittenListing } from '../../export/listing/write.js';
import type { Session } from '../session.js';
import { within } from '../tags.js';
import { highlight } from '../ui/highlight.js';
import { Pager } from '../ui/pager.js';
import { button, checkbox, note, remember, toolbar } from '../ui/parts.js';
import type { View } from './view.js';

const STATUS_MILLISECONDS = 3000;

interface Line {
  text: string;
  /** In the whole page, from 1. */
  number: number;
  /** Whether it is there for the chosen tag. */
  isMarked: boolean;
}

function linesOf(blocks: readonly Block[], selected: Element): Line[] {
  const isWithin = within(selected);
  const lines: Line[] = [];
  for (const block of blocks) {
    const isMarked = [...block.users].some(isWithin);
    const texts = block.lines.flatMap((line) => line.split('\n'));
    if (lines.length && texts[0] !== '</script>') texts.unshift('');
    for (const text of texts) lines.push({ text, number: lines.length + 1, isMarked });
  }
  return lines;
}

/** The page that `toWebGL` gives, or one tag's part of it. */
export class CodeView implements View {
  readonly #pager = new Pager('lines', 500);
  readonly #linesOf = remember(linesOf);
  #listing!: WrittenListing;
  #showsAll = false;
  #status = '';
  /** Scrolls to the chosen tag's first line, once for each choice. */
  readonly #reveal = remember((selected: Element, showsAll: boolean) => {
    const first = this.#linesOf(this.#listing.blocks, selected).findIndex(({ isMarked }) => isMarked);
    this.#pager.show(showsAll && selected !== this.session.scene ? first : 0);
    return (pre: HTMLElement | null) =>
      pre?.scrollTo(0, pre.querySelector<HTMLElement>('.marked')?.offsetTop ?? 0);
  });

  constructor(readonly session: Session) {}

  load(): void {
    this.#listing = writeListing(this.session.scene, this.session.spare);
  }

  render(): ComponentChild {
    const { selected, scene, redraw } = this.session;
    const isScene = selected === scene;
    const isWhole = isScene || this.#showsAll;
    const ref = this.#reveal(selected, this.#showsAll);
    const all = this.#linesOf(this.#listing.blocks, selected);
    const lines = isWhole ? all : all.filter(({ isMarked }) => isMarked).slice(1);
    const rows = this.#pager.indices(lines.length).map((index) => {
      const { text, number, isMarked } = lines[index];
      const kind = isMarked && isWhole && !isScene && text ? 'line marked' : 'line';
      return h('div', { class: kind, 'data-line': number }, highlight(text), !text && '\n');
    });
    const setShowsAll = (checked: boolean): void => void ((this.#showsAll = checked), redraw());
    const text = async (): Promise<string> =>
      isWhole ? this.#listing.page() : `${lines.map((line) => line.text).join('\n')}\n`;
    return [
      toolbar(
        isScene
          ? 'A page that needs no library'
          : checkbox('Show it in the whole page', this.#showsAll, setShowsAll),
        this.#pager.render(lines.length, redraw),
        h(
          'span',
          { class: 'end' },
          h('span', { role: 'status' }, this.#status),
          button('Copy', () => void this.#copy(text()), { part: 'copy' }),
          button('Download', () => void this.#download(), { part: 'download' }),
        ),
      ),
      lines.length
        ? h(
            'pre',
            { ref, tabIndex: 0, role: 'group', 'aria-label': 'Plain WebGL' },
            h('div', { class: 'lines' }, rows),
          )
        : note(
            'This tag has no lines of its own. It draws nothing just now, or it only changes how other tags are drawn.',
          ),
    ];
  }

  #say(status: string): void {
    this.#status = status;
    this.session.redraw();
    if (status) setTimeout(() => this.#say(''), STATUS_MILLISECONDS);
  }

  async #copy(text: Promise<string>): Promise<void> {
    try {
      // Safari allows copying only within the click itself, so it gets a promise.
      const blob = text.then((whole) => new Blob([whole], { type: 'text/plain' }));
      await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
      this.#say('Copied.');
    } catch {
      this.#say('This page may not use the clipboard.');
    }
  }

  async #download(): Promise<void> {
    const href = URL.createObjectURL(new Blob([await this.#listing.page()], { type: 'text/html' }));
    Object.assign(document.createElement('a'), { href, download: 'webgl.html' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
