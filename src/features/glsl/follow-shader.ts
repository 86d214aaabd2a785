import { fetchText } from '../../core/dom/fetch.js';
import { findById, followElement, watchId } from '../../core/dom/follow-element.js';
import { isElement, isId, resolveUrl, type Reference } from '../../core/dom/reference.js';
import { readHolder } from '../../core/dom/shader-input.js';
import type { Task } from '../../core/dom/task.js';
import { watchNode } from '../../core/dom/watch-node.js';
import type { ShaderCode, ShaderSource } from '../../core/scene/material-overrides.js';
import { expandIncludes, type IncludedFile } from './include.js';
import { readShaderText } from './text.js';

const isSource = (text: string): boolean => /[{\n\r]|;$|^#\s*\w+\s+\S/.test(text);

// Many shapes often carry the same text, which is then tokenised once.
const recentTexts = new Map<string, ShaderCode>();
const MAX_RECENT_TEXTS = 16;

function readText(raw: string, file: string | undefined): ShaderCode {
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
    const publish = (text: ShaderCode): void => task.publish({ text, owner: element });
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

/** Follows a shader's text, file or element, and publishes each edit. */
export function followShaderText(task: Task<ShaderSource>, reference: Reference): void {
  if (isElement(reference) || isId(reference)) followElement(task, reference, followHolder);
  else followText(task, reference);
}
