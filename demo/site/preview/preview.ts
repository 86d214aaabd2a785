import { create } from '../dom.js';
import { hasScripts, type SourceElement } from '../editor/outline.js';
import type { Files } from '../files/names.js';
import type { Problem, Reply, Request } from './bridge.js';
import { captureModule } from './capture.js';
import { explainFileError } from './file-server.js';
import { frozeLastTime, setFreezeMark } from './freeze-mark.js';
import { needsModules } from './library.js';
import { fillPage, framePage } from './page.js';
import { requestVideo, type VideoJob } from './video.js';
import { requestWebGl } from './webgl.js';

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
    message: explainFileError(String(problem?.message).slice(0, MAX_MESSAGE_LENGTH)),
    file: problem?.file && String(problem.file),
    element: integer(problem?.element),
    line: integer(problem?.line),
    pageLine: integer(problem?.pageLine),
  }));
}

const areSame = (a: Files, b: Files): boolean =>
  a.size === b.size && [...a].every(([name, blob]) => b.get(name) === blob);

/**
 * Runs markup in a sandboxed frame, which has no rights over this page, its storage or its address. Its
 * element fires `filesover` when files are dragged over the frame.
 */
export class Preview {
  readonly element = create('div', { className: 'result' });
  #frame: HTMLIFrameElement | undefined;
  /** The page in the frame, if it can be edited in place. */
  #patchable: string | undefined;
  /** Until when the frame counts as listening. One that has stopped, say after a link was followed, is replaced. */
  #trustedUntil = 0;
  #files: Files | undefined;
  #run = 0;
  #swapTimer = 0;
  #takePicture: ((reply: Reply & { type: 'picture' }) => void) | undefined;

  /** Calls `onDrawn` when the latest markup has been drawn, and again when its errors may have changed. */
  constructor(onDrawn: (problems: Problem[]) => void) {
    addEventListener('message', ({ source, data }: MessageEvent<Reply | null>) => {
      if (!source || source !== this.#frame?.contentWindow) return;
      if (data?.type === 'picture') this.#takePicture?.(data);
      if (data?.type === 'filesover') this.element.dispatchEvent(new Event('filesover', { bubbles: true }));
      if (data?.type !== 'drawn' || data.run !== this.#run) return;
      this.#trustedUntil = Infinity;
      setFreezeMark(false);
      this.#reveal();
      onDrawn(readProblems(data.problems));
    });
  }

  /** Edits the running page where it can, which keeps its clock, its camera and its last good shaders. */
  show(text: string, elements: SourceElement[], files: Files, afresh: boolean): void {
    const page = framePage(text, elements, files);
    const from = this.#patchable;
    const runsScripts = hasScripts(text, elements);
    const isFirst = !this.#files;
    const hasSameFiles = !isFirst && areSame(this.#files!, files);
    this.#files = files;
    if (isFirst && runsScripts && frozeLastTime())
      return this.#hold(() => this.show(text, elements, files, true));
    this.#patchable = runsScripts ? undefined : page;
    const now = performance.now();
    const canPatch =
      from &&
      this.#patchable &&
      hasSameFiles &&
      now < this.#trustedUntil &&
      needsModules(from) === needsModules(page);
    if (afresh || !canPatch) return void this.#load(page, files, runsScripts);
    this.#send({ type: 'patch', from, to: page, run: ++this.#run });
    this.#trustedUntil = Math.min(this.#trustedUntil, now + ANSWER_MILLISECONDS);
  }

  /** Ends the page at once. One that is frozen would otherwise share its process with the next. */
  stop(): void {
    this.element.replaceChildren();
  }

  /** What the scenes look like on screen, as a PNG. */
  async picture(): Promise<Blob> {
    const code = await captureModule();
    return new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('The result did not answer. Restart it.')), PICTURE_MILLISECONDS);
      this.#takePicture = ({ blob, error }): void =>
        blob instanceof Blob
          ? resolve(blob.slice(0, blob.size, 'image/png'))
          : reject(new Error(String(error)));
      this.#send({ type: 'module', code });
    });
  }

  async video(job: VideoJob): Promise<Blob> {
    return requestVideo(this.#window, job);
  }

  async webGl(): Promise<string> {
    return requestWebGl(this.#window);
  }

  /** Opens or closes the inspector in the page that is running now. */
  inspect(isOpen: boolean): void {
    this.#frame?.contentWindow?.postMessage({ type: 'inspect', isOpen }, '*');
  }

  get #window(): Window {
    const view = this.#frame?.contentWindow;
    if (!view) throw new Error('The result is not running. Restart it.');
    return view;
  }

  #send(request: Request): void {
    this.#frame?.contentWindow?.postMessage(request, '*');
  }

  #hold(run: () => void): void {
    const button = create('button', { className: 'button', onclick: run }, 'Run it anyway');
    const message = 'This page froze the last time that its script ran, so it was not started.';
    this.element.replaceChildren(create('div', { className: 'held' }, create('p', {}, message), button));
  }

  async #load(page: string, files: Files, runsScripts: boolean): Promise<void> {
    const frame = (this.#frame = create('iframe', { title: 'Result', className: 'loading' }));
    this.#run = this.#trustedUntil = 0;
    clearTimeout(this.#swapTimer);
    frame.sandbox.value = 'allow-scripts';
    frame.srcdoc = await fillPage(page, files);
    if (frame !== this.#frame) return;
    setFreezeMark(runsScripts);
    this.element.querySelector('.loading, .held')?.remove();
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
