// The lists of drafts and of the open draft's files.
import { create } from '../dom.js';
import { deleteDraft, listDrafts, type DraftRecord } from '../drafts/store.js';
import { addFiles } from './import.js';
import { attempt, onClick } from './notice.js';
import { bench, draft, openDraft } from './workspace.js';

const drafts = document.querySelector<HTMLDialogElement>('#drafts-dialog')!;
const files = document.querySelector<HTMLDialogElement>('#files-dialog')!;
const picker = document.querySelector<HTMLInputElement>('#picker')!;

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** The page's title, its scene's description, or else the tags that it uses. */
function titleOf({ markup }: DraftRecord): string {
  const [, title, , alt] = /<title>([^<]*)|<gl-scene\b[^>]*?\salt=(["'])(.*?)\2/i.exec(markup) ?? [];
  const tags = [...new Set(markup.match(/(?<=<)gl-(?!scene)[\w-]+/gi))].slice(0, 4).join(', ');
  // A textarea decodes character references, and makes no elements.
  const text = create('textarea', { innerHTML: (title ?? alt ?? '').slice(0, 200) }).value.trim();
  return text || tags || 'Untitled';
}

/** Fills a dialog's list, and keeps the focus inside when the button that had it is gone. */
function fill(dialog: HTMLDialogElement, rows: HTMLElement[]): void {
  dialog.querySelector('ul')!.replaceChildren(...rows);
  if (!dialog.open) dialog.showModal();
  else dialog.querySelector<HTMLElement>('.primary')!.focus();
}

function showDrafts(): void {
  const rows = listDrafts().map((record) => {
    const { id, modified, markup } = record;
    const title = titleOf(record);
    const isOpen = id === draft.id;
    const facts = [
      new Date(modified).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
      count(markup.trimEnd().split('\n').length, 'line'),
      record.files.length && count(record.files.length, 'file'),
      isOpen && 'open now',
    ];
    const open = (): void => {
      drafts.close();
      if (!isOpen) void attempt(() => openDraft({ id }));
    };
    const remove = async (): Promise<void> => {
      if (!confirm(`Delete “${title}”? This cannot be undone.`)) return;
      await deleteDraft(id);
      if (isOpen) await openDraft({ markup: bench.starter });
      showDrafts();
    };
    return create(
      'li',
      {},
      create(
        'button',
        { className: 'name', onclick: open, ariaCurrent: isOpen ? 'true' : null },
        create('b', {}, title),
        create('small', {}, facts.filter(Boolean).join(' · ')),
      ),
      create('button', { ariaLabel: `Delete ${title}`, onclick: () => attempt(remove) }, 'Delete'),
    );
  });
  fill(drafts, rows);
}

function showFiles(): void {
  const rows = [...draft.files].map(([name, blob]) => {
    const remove = async (): Promise<void> => {
      await draft.setFile(name);
      bench.files = draft.files;
      showFiles();
    };
    return create(
      'li',
      {},
      create(
        'span',
        { className: 'name' },
        create('code', {}, name),
        create('small', {}, formatSize(blob.size)),
      ),
      create('button', { ariaLabel: `Remove ${name}`, onclick: () => attempt(remove) }, 'Remove'),
    );
  });
  fill(files, rows);
}

export function connectDialogs(): void {
  onClick('drafts', showDrafts);
  onClick('files', showFiles);
  onClick('pick', () => picker.click());
  onClick('new', () => {
    drafts.close();
    return openDraft({ markup: bench.starter });
  });
  picker.addEventListener('change', () => {
    const picked = [...picker.files!];
    // The same file can then be picked again.
    picker.value = '';
    files.close();
    void attempt(() => addFiles(picked));
  });
}
