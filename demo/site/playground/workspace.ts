// The draft that is open, and the address that leads back to it.
import '../bench.js';
import type { CodeBench } from '../bench.js';
import { demoMarkup } from '../demos.js';
import { Draft } from '../drafts/draft.js';
import { listDrafts } from '../drafts/store.js';
import { isWholeShader, shaderScene } from '../editor/bare-shader.js';
import { decodeLink, encodeLink } from '../share-link.js';
import { attempt, listNames, tell } from './notice.js';

/** Browsers limit how often the address may change. */
const ADDRESS_MILLISECONDS = 500;

export const bench = document.querySelector<CodeBench>('code-bench')!;
bench.starter = document.querySelector<HTMLTextAreaElement>('#starter')!.defaultValue;
const unsaved = document.querySelector<HTMLElement>('#unsaved')!;

export let draft = new Draft();
/** Whether the draft is an earlier one that has not been edited since it was opened. */
let isResumed = false;
let addressTimer = 0;
let openings = 0;

/** A reload opens the draft that the query names. The fragment lags behind, and is for when there is none. */
const query = (): string => (draft.isStored ? `?draft=${draft.id}` : '');

/** Puts the markup in the address, and returns a link to it. */
export async function updateAddress(): Promise<string> {
  clearTimeout(addressTimer);
  addressTimer = 0;
  const opening = openings;
  let hash = '';
  try {
    hash = `#${await encodeLink(bench.markup)}`;
    return new URL(location.pathname + hash, location.href).href;
  } finally {
    if (opening === openings) history.replaceState(null, '', location.pathname + query() + hash);
  }
}

function updateAddressSoon(): void {
  // Markup that is too long for a link is reported when a link is asked for.
  addressTimer ||= setTimeout(() => updateAddress().catch(() => {}), ADDRESS_MILLISECONDS);
}

const confirmLeaving = (event: Event): void => event.preventDefault();

function showState(): void {
  const { problem } = draft;
  unsaved.textContent = problem && `${problem} Download HTML to keep your work.`;
  if (problem) addEventListener('beforeunload', confirmLeaving);
  else removeEventListener('beforeunload', confirmLeaving);
  const named = new URLSearchParams(location.search).get('draft');
  if (named !== (draft.isStored ? draft.id : null))
    history.replaceState(null, '', location.pathname + query() + location.hash);
}

async function show(find: () => Draft | Promise<Draft>): Promise<void> {
  const opening = ++openings;
  clearTimeout(addressTimer);
  addressTimer = 0;
  const next = await find();
  const lost = await next.loadFiles();
  if (opening !== openings) return;
  draft = next;
  isResumed = next.isStored;
  next.addEventListener('change', showState);
  next.addEventListener('conflict', () =>
    tell('Another tab changed this draft, so your edits here go into a copy. Both are under Drafts.'),
  );
  bench.load(next.markup, next.files);
  showState();
  if (isResumed) updateAddressSoon();
  if (lost.length) tell(`This browser no longer has ${listNames(lost)}. Add the files again.`, 'warning');
}

/** A draft that is not stored until it is edited. */
function unstored(markup: string): Draft {
  return Object.assign(new Draft(), { markup: isWholeShader(markup) ? shaderScene(markup) : markup });
}

async function findByAddress(): Promise<Draft> {
  const drafts = listDrafts();
  const parameters = new URLSearchParams(location.search);
  const own = drafts.find(({ id }) => id === parameters.get('draft'));
  const demo = parameters.get('demo');
  if (own) return new Draft(own.id);
  if (location.hash) return unstored(await decodeLink(location.hash.slice(1)));
  if (demo) return unstored(await demoMarkup(demo));
  return drafts.length ? new Draft(drafts[0].id) : unstored(bench.starter);
}

/** Opens what the address names, or else the latest draft. */
export const openAddress = (): Promise<void> =>
  attempt(() =>
    show(() =>
      findByAddress().catch(({ message }: Error) => {
        tell(message, 'error');
        return unstored('');
      }),
    ),
  );

/** Opens a stored draft, or starts a new one, as a step that Back undoes. */
export async function openDraft(source: { id: string } | { markup: string }): Promise<void> {
  if (draft.problem && !confirm(`${draft.problem} Leave this draft?`)) return;
  history.pushState(null, '', location.pathname);
  await show(() => ('id' in source ? new Draft(source.id) : unstored(source.markup)));
  await updateAddress().catch(() => {});
}

bench.addEventListener('edit', ({ detail }) => {
  tell('');
  // Whoever opens the playground and pastes over what is there has started something new.
  if (isResumed && detail.replacesAll) {
    draft.fork();
    tell('This is a new draft. The one before is under Drafts.');
  }
  isResumed = false;
  draft.save(bench.markup);
  updateAddressSoon();
});
