import { create } from '../dom.js';
import type { SourceElement } from '../editor/outline.js';
import type { Problem, Reply, Request } from './bridge.js';
import { needsModules } from './library.js';
import { framePage, hasScripts, withModules } from './page.js';

const MAX_PROBLEMS = 20;
const MAX_MESSAGE_LENGTH = 1000;
/** How long the last picture stays up while a new page loads. */
const SWAP_MILLISECONDS = 1500;
const ANSWER_MILLISECONDS = 3000;
const PICTURE_MILLISECONDS = 20_000;

/** The frame runs other people's scripts, so nothing that it sends is taken on trust. */
function readProblems(problems: unknown): Problem[] {
  const integer = (value: unknown): number | undefined =>
    Number.isInteger(value) ? (value as number) : undefined;
  return (Array.isArray(problems) ? problems : []).slice(0, MAX_PROBLEMS).map((problem) => ({
    message: String(problem?.message).slice(0, MAX_MESSAGE_LENGTH),
    file: problem?.file && String(problem.file),
    element: integer(problem?.element),
    line: integer(problem?.line),
    pageLine: integer(problem?.pageLine),
  }));
}

/** Runs markup in a sandboxed frame, which has no rights over this page, its storage or its address. */
export class Preview {
  readonly element = create('div', { className: 'result' });
  #frame: HTMLIFrameElement | undefined;
  /** The page in the frame, if it can be edited in place. */
  #patchable: string | undefined;
  /** Until when the frame counts as listening. One that has stopped, say after a link was followed, is replaced. */
  #trustedUntil = 0;
  #run = 0;
  #swapTimer = 0;
  #takePicture: ((reply: Reply & { type: 'picture' }) => void) | undefined;

  /** Calls `onDrawn` when the latest markup has been drawn, and again when its errors may have changed. */
  constructor(onDrawn: (problems: Problem[]) => void) {
    addEventListener('message', ({ source, data }: MessageEvent<Reply | null>) => {
      if (!source || source !== this.#frame?.contentWindow) return;
      if (data?.type === 'picture') this.#takePicture?.(data);
      if (data?.type !== 'drawn' || data.run !== this.#run) return;
      this.#trustedUntil = Infinity;
      this.#reveal();
      onDrawn(readProblems(data.problems));
    });
  }

  /** Edits the running page where it can, which keeps its clock, its camera and its last good shaders. */
  show(text: string, elements: SourceElement[], afresh: boolean): void {
    const page = framePage(text, elements);
    const from = this.#patchable;
    this.#patchable = hasScripts(text, elements) ? undefined : page;
    const now = performance.now();
    const canPatch =
      from && this.#patchable && now < this.#trustedUntil && needsModules(from) === needsModules(page);
    if (afresh || !canPatch) return void this.#load(page);
    this.#send({ type: 'patch', from, to: page, run: ++this.#run });
    this.#trustedUntil = Math.min(this.#trustedUntil, now + ANSWER_MILLISECONDS);
  }

  /** The picture of the largest scene, as a PNG. */
  picture(): Promise<Blob> {
    return new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('The result did not answer. Restart it.')), PICTURE_MILLISECONDS);
      this.#takePicture = ({ blob, error }): void =>
        blob instanceof Blob
          ? resolve(blob.slice(0, blob.size, 'image/png'))
          : reject(new Error(String(error)));
      this.#send({ type: 'picture' });
    });
  }

  #send(request: Request): void {
    this.#frame?.contentWindow?.postMessage(request, '*');
  }

  async #load(page: string): Promise<void> {
    const frame = (this.#frame = create('iframe', { title: 'Result', className: 'loading' }));
    this.#run = this.#trustedUntil = 0;
    clearTimeout(this.#swapTimer);
    frame.sandbox.value = 'allow-scripts';
    // Without its modules the page still runs, and the library says what is missing.
    frame.srcdoc = await withModules(page).catch(() => page);
    if (frame !== this.#frame) return;
    this.element.querySelector('.loading')?.remove();
    this.element.append(frame);
    this.#swapTimer = setTimeout(() => this.#reveal(), SWAP_MILLISECONDS);
  }

  #reveal(): void {
    for (const frame of this.element.querySelectorAll('iframe')) {
      if (frame === this.#frame) frame.className = '';
      else frame.remove();
    }
  }
}
