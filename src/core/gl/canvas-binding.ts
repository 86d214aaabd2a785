import { Context, type ContextUser } from './context.js';
import type { Gpu } from './gpu.js';

const MAX_LOSSES = 5;
/** A loss sooner than this after a recovery counts as one of a series. */
const HEALTHY_MILLISECONDS = 10_000;

/**
 * Browsers keep 16 contexts a page, or 8 on Android, and kill the oldest. We take half at most: these, and
 * one to lend for each setting of `antialias`.
 */
const ownContextBudget = (): number => (navigator.userAgent.includes('Android') ? 2 : 6);

/** The bindings that have a context of their own, oldest first. */
const owners = new Set<CanvasBinding>();
/** By `antialias`. */
const lent = new Map<boolean, Context>();

export interface ContextClient {
  readonly visible: boolean;
  /** A canvas cannot change its kind of context, so each claim needs a new one. */
  createCanvas(): HTMLCanvasElement;
  /** The context is about to go, or has been lost. */
  dropGpu(): void;
  /** It is worth calling `claim` again. */
  retry(): void;
}

/** Where a scene's picture goes: a context of its own or, past the budget, a copy from a borrowed one. */
export class CanvasBinding implements ContextUser {
  /** The one to show. */
  canvas: HTMLCanvasElement | undefined;
  readonly #host: ContextClient;
  #context: Context | undefined;
  #copy: CanvasRenderingContext2D | undefined;
  #size: readonly number[] = [];
  #losses = 0;
  #recoveredAt = 0;

  constructor(host: ContextClient) {
    this.#host = host;
  }

  get borrows(): boolean {
    return !!this.#copy;
  }

  /** Returns undefined while the context is lost, and throws if there will be none. */
  claim(antialias: boolean, depth: boolean): Gpu | undefined {
    if (this.#losses >= MAX_LOSSES) throw new Error(`the context was lost ${MAX_LOSSES} times in a row`);
    const held = this.#context;
    if (held && (held.antialias !== antialias || (depth && !held.depth))) this.release();
    const { gpu } = (this.#context ??= this.#open(antialias, depth));
    return gpu?.lost ? undefined : gpu;
  }

  /** Returns whether the size changed, which empties the canvas. */
  resize(width: number, height: number): boolean {
    if (width === this.#size[0] && height === this.#size[1]) return false;
    this.#size = [width, height];
    const canvas = this.canvas!;
    const drawn = this.#context!.canvas;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    if (drawn.width < width) drawn.width = width;
    if (drawn.height < height) drawn.height = height;
    return true;
  }

  /** Call straight after drawing. */
  present(): void {
    const copy = this.#copy;
    if (!copy) return;
    const drawn = this.#context!.canvas;
    const { width, height } = copy.canvas;
    copy.globalCompositeOperation = 'copy';
    copy.drawImage(drawn, 0, drawn.height - height, width, height, 0, 0, width, height);
  }

  release(): void {
    const context = this.#context;
    if (!context) return;
    this.#host.dropGpu();
    // A copy can go on being shown; a canvas whose context is lost shows a broken picture.
    if (!this.#copy) this.canvas!.remove();
    this.#context = this.#copy = undefined;
    owners.delete(this);
    context.users.delete(this);
    if (!context.users.size) context.dispose();
  }

  /** Resets the count of context losses. */
  reset(): void {
    this.#losses = 0;
  }

  lose(): number {
    if (performance.now() - this.#recoveredAt > HEALTHY_MILLISECONDS) this.#losses = 0;
    this.#host.dropGpu();
    if (++this.#losses >= MAX_LOSSES) {
      this.release();
      this.#host.retry();
    }
    return this.#losses;
  }

  recover(): void {
    this.#recoveredAt = performance.now();
    if (this.#context?.disposed) this.release();
    this.#host.retry();
  }

  #open(antialias: boolean, depth: boolean): Context {
    const host = this.#host;
    const canvas = host.createCanvas();
    if (owners.size >= ownContextBudget() && host.visible)
      [...owners].find((owner) => !owner.#host.visible)?.release();
    let context: Context | undefined;
    if (owners.size < ownContextBudget()) {
      context = new Context(canvas, antialias, depth);
      owners.add(this);
    } else {
      context = lent.get(antialias);
      if (!context || context.disposed) {
        // In the library's own document, since the scene's may be an iframe that goes away. It starts small, since
        // each copy costs as much as the whole of it.
        const shared = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
        lent.set(antialias, (context = new Context(shared, antialias, true)));
      }

      this.#copy = canvas.getContext('2d')!;
    }
    context.users.add(this);
    this.canvas?.remove();
    this.canvas = canvas;
    this.#size = [];
    return context;
  }
}
