import { expandIncludes, type IncludedFile } from './include.js';
import { readShaderText, type ShaderText } from './text.js';
import { fetchText } from '../../core/dom/fetch.js';
import type { ShaderSource } from '../../core/scene/material-overrides.js';
import { nearestName } from '../diagnostics/nearest.js';
import type { GlElement } from '../../core/dom/element.js';
import { isContainer } from '../../core/dom/flat-tree.js';
import type { Task } from '../../core/dom/task.js';
import { watchNode } from '../../core/dom/mutations.js';
import {
  findById,
  followElement,
  isElement,
  isId,
  resolveUrl,
  watchId,
  type Reference,
} from '../../core/dom/reference.js';

export type ShaderKind = 'vertex' | 'fragment' | 'common';

/** What each slot's child holds, as a URL or source; under `any`, the first that names no slot. */
export type ShaderChildren = Partial<Record<ShaderKind | 'any', string>>;

const isSource = (text: string): boolean => /[{\n\r]|;$|^#\s*\w+\s+\S/.test(text);

/** The URL or source that an element holds. */
function readHolder(holder: Element): string | undefined {
  const src = holder.localName === 'script' && holder.getAttribute('src');
  const text = (holder as Partial<HTMLTextAreaElement>).value ?? holder.textContent;
  // The line end marks it as source.
  return src || (text.trim() ? text + '\n' : undefined);
}

const SLOTS = ['vertex', 'fragment', 'common'];
const TYPES = SLOTS.map((slot) => `x-shader/x-${slot}`);

function slotOf(holder: Element, owner: GlElement): string {
  const type = holder.getAttribute('type') ?? '';
  const slot = (holder.slot || (/vertex|fragment|common/i.exec(type)?.[0] ?? 'any')).toLowerCase();
  if (SLOTS.includes(slot)) return slot;
  const [attribute, given, known] = holder.slot ? ['slot', holder.slot, SLOTS] : ['type', type, TYPES];
  const meant = nearestName(given, known);
  if (meant) owner.warn(`has a <${holder.localName}> with ${attribute}="${given}"; did you mean "${meant}"?`);
  return slot;
}

export function findShaderChildren(
  owner: GlElement,
  parent: Element = owner,
  found: ShaderChildren = {},
): ShaderChildren {
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (isContainer(child)) continue;
    if (child.localName === 'script' || child.localName === 'pre')
      found[slotOf(child, owner) as ShaderKind] ??= readHolder(child);
    else if (child.slot !== 'overlay') findShaderChildren(owner, child, found);
  }
  return found;
}

// Many shapes often carry the same text, which is then tokenised once.
const recentTexts = new Map<string, ShaderText>();
const MAX_RECENT_TEXTS = 16;

function readText(raw: string, file: string | undefined): ShaderText {
  const key = `${file}\n${raw}`;
  if (!recentTexts.has(key)) {
    if (recentTexts.size >= MAX_RECENT_TEXTS) recentTexts.clear();
    recentTexts.set(key, readShaderText(raw, file));
  }
  return recentTexts.get(key)!;
}

function watchHolder<T>(task: Task<T>, holder: Element, listener: () => void): void {
  watchNode(task, holder, listener);
  task.listen(holder, 'input', listener);
}

function publishText(parent: Task<ShaderSource>, raw: string, file?: string): void {
  const { element } = parent;
  const restart = (): void => publishText(parent, raw, file);
  parent.branch((task) => {
    const include = (target: string, from: string | undefined): IncludedFile | Promise<IncludedFile> => {
      if (!isId(target)) return fetchText(new URL(target, from && !isId(from) ? from : element.baseURI).href);
      if (!task.stopped) watchId(task, target, () => restart());
      const holder = findById(element, target);
      if (!task.stopped) watchHolder(task, holder, () => restart());
      const held = readHolder(holder) ?? '\n';
      return isSource(held) ? { file: target, raw: held } : fetchText(resolveUrl(held, holder));
    };
    const publish = (text: ShaderText): void => task.publish({ text, owner: element });
    const text = expandIncludes(readText(raw, file), include);
    if (text instanceof Promise) task.load(text, publish);
    else publish(text);
  });
}

function followText(task: Task<ShaderSource>, held: string): void {
  if (isSource(held)) return publishText(task, held);
  task.load(fetchText(resolveUrl(held, task.element)), ({ raw, file }) => publishText(task, raw, file));
}

function followHolder(holder: Element, task: Task<ShaderSource>): void {
  let held: string | undefined;
  const read = (): void => {
    if (held !== (held = readHolder(holder) ?? '\n')) task.branch((branch) => followText(branch, held!));
  };
  watchHolder(task, holder, read);
  read();
}

/** The current text of one of an element's shaders, if it has that shader. */
export function followShader(
  element: GlElement,
  slot: ShaderKind,
  reference: Reference | undefined,
): ShaderSource | undefined {
  const source = element.follow<ShaderSource>(TOPICS[slot], reference, (task) => {
    if (isElement(reference) || isId(reference)) followElement(task, reference, followHolder);
    else followText(task, reference!);
  });
  return source ?? (reference ? { owner: element } : undefined);
}

const TOPICS = { vertex: 'vertex shader', fragment: 'fragment shader', common: 'common shader' };
