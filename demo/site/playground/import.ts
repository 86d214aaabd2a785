// The ways in which files enter the playground: dropped, pasted or picked.
import { isWholeShader, shaderScene } from '../editor/bare-shader.js';
import { contains, outline } from '../editor/outline.js';
import { fileName, findFile, MODEL, SHADER } from '../files/names.js';
import { findReferences, neededFiles } from '../files/references.js';
import { isShadertoyExport, markupFor } from '../files/starters.js';
import { droppedFiles } from '../files/transfer.js';
import { attempt, listNames, tell } from './notice.js';
import { bench, draft, openDraft } from './workspace.js';

/** Each load of the result copies the files into it. */
const MAX_BYTES = 64e6;
const MAX_FILES = 200;

/** `name`, or `name` with the lowest number that makes it free. */
function freeName(name: string, isTaken: (name: string) => unknown): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = name.replace(/(\.\w+)?$/, `-${number}$1`);
  return free;
}

/** Adds a scene to the markup, or puts it in place of the starter. */
function addScene(scene: string): void {
  const { markup } = bench;
  if (markup === bench.starter || !markup.trim())
    return bench.edit({ from: 0, to: markup.length, insert: `${scene}\n` });
  const body = outline(markup).find(({ name }) => name === 'body');
  const at = markup.slice(0, body?.content.to).trimEnd().length;
  bench.edit({ from: at, to: at, insert: `\n\n${scene}` });
}

/** Writes markup that shows the main one of some files, unless the markup uses them already. */
async function use(names: string[], at: number | undefined): Promise<string> {
  const { markup } = bench;
  const elements = outline(markup);
  const used = await neededFiles(findReferences(markup, elements), draft.files);
  if (names.some((name) => used.has(name))) return '';
  const place = { from: at ?? -1, to: at ?? -1 };
  const { value } =
    elements
      .flatMap(({ attributes }) => attributes)
      .find(
        ({ name, value }) =>
          /^(src|texture|from|to|poster|u_.*)$/.test(name) && value && contains(value, place),
      ) ?? {};
  // A model's pictures and buffers come with it.
  for (const name of [...names.filter((name) => MODEL.test(name)), ...names]) {
    const id = freeName('table', (id) => markup.includes(`"${id}"`));
    const scene = await markupFor(name, draft.files.get(name)!, id);
    if (bench.markup !== markup) break;
    if (!scene) continue;
    if (value) bench.edit({ from: value.from, to: value.to, insert: name });
    else addScene(scene);
    return '';
  }
  return ' Refer to a file by its name.';
}

/** A file of the same name is replaced. `at` is the place in the markup that the files were meant for. */
export async function addFiles(files: File[], at?: number): Promise<void> {
  if (!files.length) return;
  const page = files.find(({ name }) => /\.html?$/i.test(name));
  const others = files.filter((file) => file !== page);
  const nameOf = (file: File): string => findFile(draft.files, fileName(file.name)) ?? fileName(file.name);
  const all = new Map([...(page ? [] : draft.files), ...others.map((file) => [nameOf(file), file] as const)]);
  const size = [...all.values()].reduce((sum, { size }) => sum + size, page?.size ?? 0);
  if (size > MAX_BYTES || all.size > MAX_FILES)
    throw new Error(
      `Nothing was added. A draft holds up to ${MAX_FILES} files and ${MAX_BYTES / 1e6} MB, and this would make ${all.size} and ${Math.ceil(size / 1e6)} MB.`,
    );
  if (page) await openDraft({ markup: await page.text() });
  if (!others.length) return;

  const target = draft;
  const names = new Set<string>();
  for (const file of others) {
    // A copy, since a File can no longer be read once it has changed on disk.
    const blob = new Blob([await file.arrayBuffer()], { type: file.type });
    const name = freeName(nameOf(file), (name) => names.has(name));
    const text = SHADER.test(name) && others.length === 1 && (await blob.text());
    // A shader by itself is there to be edited, so it goes into the markup.
    if (text && isWholeShader(text) && !bench.markup.includes(name)) return addScene(shaderScene(text));
    await target.setFile(name, blob);
    names.add(name);
  }
  if (target !== draft) return;
  bench.files = draft.files;
  const advice = page ? '' : await use([...names], at);
  tell(`Added ${listNames([...names])}.${advice}`);
}

function paste(event: ClipboardEvent): void {
  const { files, types } = event.clipboardData!;
  const text = event.clipboardData!.getData('text/plain');
  const isInEditor = bench.view.contentDOM.contains(event.target as Node);
  // Office programs put a picture of copied text beside it.
  const isText = text && types.includes('text/html');
  const pasted =
    isShadertoyExport(text) && !text.includes('<gl-')
      ? [new File([text], 'toy.json', { type: 'application/json' })]
      : isText
        ? []
        : [...files];
  if (!pasted.length && !isInEditor && isWholeShader(text)) pasted.push(new File([text], 'pasted.glsl'));
  if (!pasted.length) return;
  event.preventDefault();
  event.stopPropagation();
  // Every screenshot has the same name, and is not meant to replace the last.
  const renamed = pasted.map(
    (file) =>
      new File(
        [file],
        freeName(fileName(file.name), (name) => findFile(draft.files, name)),
        { type: file.type },
      ),
  );
  void attempt(() => addFiles(renamed, isInEditor ? bench.view.state.selection.main.head : undefined));
}

const showDropZone = (shown: boolean): boolean => document.body.classList.toggle('dropping', shown);

function drag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  showDropZone(event.type === 'dragover');
  if (event.type !== 'drop') return;
  event.stopPropagation();
  const at = bench.view.contentDOM.contains(event.target as Node) && bench.view.posAtCoords(event);
  const files = droppedFiles(event.dataTransfer);
  void attempt(async () => addFiles(await files, at || undefined));
}

/** Listens ahead of the editor, which would insert a file's bytes as text. */
export function acceptFiles(): void {
  addEventListener('paste', paste, true);
  addEventListener('dragover', drag, true);
  addEventListener('drop', drag, true);
  bench.addEventListener('filesover', () => showDropZone(true));
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showDropZone(false));
  addEventListener('pointermove', () => showDropZone(false));
}
