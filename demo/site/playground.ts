import './bench.js';
import type { CodeBench } from './bench.js';
import { demoMarkup } from './demos.js';
import { copyText, create } from './dom.js';
import { standalonePage } from './preview/page.js';
import { decodeLink, encodeLink } from './share-link.js';

const SAVE_MILLISECONDS = 500;

const bench = document.querySelector<CodeBench>('code-bench')!;
const notice = document.querySelector<HTMLElement>('#notice')!;
const starter = document.querySelector<HTMLTextAreaElement>('#starter')!.value;
let saveTimer = 0;

function tell(message: string, isError = false): void {
  notice.textContent = message;
  notice.classList.toggle('error', isError);
}

/** Runs a task, and shows what it has to say or why it failed. */
async function attempt(task: () => Promise<string | void>): Promise<void> {
  try {
    tell((await task()) ?? '');
  } catch (error) {
    tell((error as Error).message, true);
  }
}

async function readAddress(): Promise<string> {
  const demo = new URLSearchParams(location.search).get('demo');
  if (location.hash) return decodeLink(location.hash.slice(1));
  return demo ? demoMarkup(demo) : starter;
}

async function open(): Promise<void> {
  clearTimeout(saveTimer);
  let markup = '';
  await attempt(async () => void (markup = await readAddress()));
  bench.load(markup);
}

/** The address holds the markup, so that a reload loses nothing. */
async function save(): Promise<string> {
  clearTimeout(saveTimer);
  history.replaceState(null, '', `${location.pathname}#${await encodeLink(bench.markup)}`);
  return location.href;
}

function download(name: string, blob: Blob): string {
  const href = URL.createObjectURL(blob);
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${name}.`;
}

const actions: Record<string, () => Promise<string | void>> = {
  restart: async () => bench.run(true),
  html: async () =>
    download('scene.html', new Blob([await standalonePage(bench.markup)], { type: 'text/html' })),
  png: async () => download('scene.png', await bench.picture()),
  async share() {
    const link = save();
    const [, copying] = await Promise.allSettled([link, copyText(link)]);
    await link;
    return copying.status === 'fulfilled'
      ? 'Link copied.'
      : 'The link is in the address bar. Copy it from there.';
  },
};

for (const [id, action] of Object.entries(actions))
  document.getElementById(id)!.addEventListener('click', () => attempt(action));

bench.addEventListener('edit', () => {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => attempt(async () => void (await save())), SAVE_MILLISECONDS);
});
addEventListener('hashchange', open);
void open();
