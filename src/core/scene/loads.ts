import type { SceneNode } from './node.js';

/** How long a scene's start waits for files while nothing arrives. */
const STALL_MILLISECONDS = 3000;

/** A hidden node can still be seen through a `<gl-use>`, which listens to it. */
function isHidden(node: SceneNode | null | undefined): boolean {
  for (; node && !node.onChange; node = node.parent) if (node.hidden) return true;
  return false;
}

/** The files that a scene is waiting for. */
export class Loads {
  readonly #pending = new Set<{ node?: SceneNode }>();
  readonly #onChange: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get pending(): boolean {
    return this.#pending.size > 0;
  }

  /** Whether the clock and feedback should wait: something that is shown is loading, and has not stalled. */
  get blocking(): boolean {
    if (this.#timer) for (const { node } of this.#pending) if (!isHidden(node)) return true;
    return false;
  }

  /** Counts a file for a node as loading until the returned function is called. */
  add(node?: SceneNode): () => void {
    const load = { node };
    this.#pending.add(load);
    this.noteProgress();
    return () => {
      if (!this.#pending.delete(load)) return;
      this.noteProgress();
      this.#onChange();
    };
  }

  noteProgress(): void {
    clearTimeout(this.#timer);
    this.#timer = this.pending ? setTimeout(this.#stall, STALL_MILLISECONDS) : undefined;
  }

  readonly #stall = (): void => {
    this.#timer = undefined;
    this.#onChange();
  };
}
