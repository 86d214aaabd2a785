import type { SourceLine } from '../scene/material-overrides.js';
import type { GlElement } from './element.js';
import { flushElements } from './updates.js';

export interface GlErrorDetail {
  /** Names the element, what is at fault and the cause. */
  message: string;
  /** For a shader: counted from the first non-blank line of the author's text, or as an editor shows a file. */
  line?: number;
  /** For a shader that was loaded or included. */
  file?: string;
}

/** One current error of an element. */
export interface Problem {
  readonly element: GlElement;
  readonly detail: GlErrorDetail;
  readonly notice: { announced?: boolean };
}

/** An error that several elements share. It is announced once, whichever of them reports it. */
export class SharedError extends Error {
  readonly notice = {};
}

const MAX_SHOWN_LINE = 200;

const unannounced = new Set<Problem>();
let timer: ReturnType<typeof setTimeout> | undefined;

export const describe = ({ localName, id }: Element): string => `<${localName}${id && ` id="${id}"`}>`;

export function makeProblem(element: GlElement, topic: string, error: Error & { at?: SourceLine }): Problem {
  const { at } = error;
  const place = at ? `, line ${at.line}${at.file ? ` of ${at.file}` : ''}` : '';
  const shown = at ? `\n${at.line} | ${at.text.trim().slice(0, MAX_SHOWN_LINE)}` : '';
  const message = `${describe(element)} ${topic}${place}: ${error.message}${shown}`;
  const detail = { message, ...(at && { line: at.line }), ...(at?.file && { file: at.file }) };
  return { element, detail, notice: error instanceof SharedError ? error.notice : {} };
}

/** Waits a task, so that listeners can be added, and an error that is fixed at once is never announced. */
export function queueProblem(problem: Problem): void {
  if (problem.notice.announced) return;
  unannounced.add(problem);
  timer ??= setTimeout(announceProblems);
}

export function withdrawProblem(problem: Problem): void {
  unannounced.delete(problem);
  problem.element.scene?.showProblem(problem, false);
}

function announceAfterParsing(): void {
  // Observers may not yet have heard of the last elements that the parser added.
  flushElements();
  announceProblems();
}

export function announceProblems(): void {
  clearTimeout(timer);
  timer = undefined;
  for (const problem of unannounced) {
    const { element, detail, notice } = problem;
    // What the element refers to may be still to come.
    if (element.ownerDocument.readyState === 'loading') {
      element.ownerDocument.addEventListener('readystatechange', announceAfterParsing, { once: true });
      continue;
    }
    unannounced.delete(problem);
    if (notice.announced) continue;
    notice.announced = true;
    console.error(detail.message);
    element.fire('gl-error', detail);
  }
}
