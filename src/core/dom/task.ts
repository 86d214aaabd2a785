import type { Hook } from '../hook.js';
import type { GlElement } from './element.js';
import { isContainer } from './flat-tree.js';

/** Null stands for a failure. */
export type Receiver<T> = (value: T | null) => void;

/** An error that may yet resolve itself, and so decides when it is reported. `error` is it, or was caused by it. */
export interface DeferredError {
  reportLater<T>(task: Task<T>, error: Error): void;
}

function findDeferred(error: unknown): DeferredError | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'reportLater' in error ? (error as DeferredError) : findDeferred(error.cause);
}

/**
 * Follows something outside an element, such as a file or another element, and passes on each value. Once
 * stopped it passes on nothing more, so the latest of several requests always wins.
 */
export class Task<T> {
  stopped = false;
  readonly #cleanups: (() => void)[] = [];
  readonly #receive: Receiver<T>;
  #branch: Task<T> | undefined;
  #endWait: (() => void) | undefined;
  #loadFailed = false;

  constructor(
    readonly element: GlElement,
    /** What errors are about, such as `src`. */
    readonly topic: string,
    receive: Receiver<T>,
  ) {
    this.#receive = receive;
  }

  /** Whether a file failed to load, so that another try might go better. */
  get loadFailed(): boolean {
    return this.#loadFailed || !!this.#branch?.loadFailed;
  }

  /** Holds back `renderComplete` until the next value or failure. */
  wait(): void {
    this.#endWait ??= this.countAsLoading();
  }

  publish(value: T | null, error?: Error): void {
    if (this.stopped) return;
    this.element.report(this.topic, error);
    this.#receive(value);
    this.#settle();
  }

  fail(error: unknown): void {
    const deferred = findDeferred(error);
    if (!deferred) return this.publish(null, error instanceof Error ? error : new Error(String(error)));
    this.publish(null);
    if (!this.stopped) deferred.reportLater(this, error as Error);
  }

  /** Runs a step once the feature behind a hook has loaded: at once if it has. */
  use<V>(hook: Hook<V>, step: (value: V) => void): void {
    hook.use((value) => this.attempt(() => step(value)));
  }

  /** Runs a step, and fails if it throws. */
  attempt(step: () => void): void {
    try {
      if (!this.stopped) step();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Waits for something, such as code that is fetched on demand, and uses it. */
  waitFor<V>(loading: Promise<V>, use: (loaded: V) => void, fail = (error: Error) => this.fail(error)): void {
    this.#loadFailed = false;
    this.wait();
    loading.then(
      (loaded) =>
        this.attempt(() => {
          use(loaded);
          this.#settle();
        }),
      (error) => {
        this.#loadFailed = true;
        if (!this.stopped) fail(error);
      },
    );
  }

  /** Waits for an author's file, uses it, and fires `gl-load`. */
  load<V>(loading: Promise<V>, use: (loaded: V) => void, fail?: (error: Error) => void): void {
    const announce = (loaded: V): void => {
      use(loaded);
      if (loaded !== null) this.element.fire('gl-load');
    };
    this.waitFor(loading, announce, fail);
  }

  /** Starts a part of this task, in place of the part started before. */
  branch(start: (task: Task<T>) => void): void {
    if (this.stopped) return;
    this.#branch?.stop();
    const branch = (this.#branch = new Task(this.element, this.topic, this.#receive));
    branch.attempt(() => start(branch));
  }

  listen(target: EventTarget, types: string, listener: (event: Event) => void, capture = false): void {
    for (const type of types.split(' ')) {
      target.addEventListener(type, listener, capture);
      this.onStop(() => target.removeEventListener(type, listener, capture));
    }
  }

  onStop(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  stop(): void {
    this.stopped = true;
    this.#branch?.stop();
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    this.#settle();
  }

  /** Holds back `renderComplete` until the returned function is called. */
  countAsLoading(): () => void {
    const { element } = this;
    return element.scene!.graph.loads.add((isContainer(element) ? element : element.host)?.sceneNode);
  }

  #settle(): void {
    this.#endWait?.();
    this.#endWait = undefined;
  }
}
