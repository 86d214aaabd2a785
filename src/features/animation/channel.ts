import type { Clock } from '../../core/scene/clock.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { SceneGraph } from '../../core/scene/scene-graph.js';
import type { GlContainer } from '../../core/dom/container.js';
import type { Run } from './run.js';
import type { Target } from './target.js';

/** One animated property. Of several animations of it, the time alone decides which one applies. */
export class Channel {
  readonly #host: GlContainer;
  readonly #node: SceneNode;
  readonly #graph: SceneGraph;
  readonly #target: Target;
  #runs: Run[] = [];
  #shownRun: Run | undefined;
  #shownDone = 0;

  /** `key` names a property of `holder`, or a uniform if that is the host's `uniforms`. */
  constructor(
    host: GlContainer,
    readonly holder: object,
    readonly key: string,
    target: Target,
  ) {
    this.#host = host;
    this.#node = host.sceneNode;
    this.#graph = host.scene!.graph;
    this.#target = target;
    host.channels = host.channels?.concat(this) ?? [this];
    this.#graph.tickers.add(this.#tick);
  }

  /** Throws if the run has a bad value, and must then be removed like any other. */
  add(run: Run): void {
    this.#runs = this.#runs.concat(run);
    this.#shownRun = undefined;
    this.#graph.invalidate();
    this.#target.check(run.keyframes());
  }

  remove(run: Run): void {
    this.#runs = this.#runs.filter((other) => other !== run);
    this.#shownRun = undefined;
    if (this.#runs.length) return this.#graph.invalidate();
    this.#graph.tickers.delete(this.#tick);
    this.#host.channels = this.#host.channels!.filter((other) => other !== this);
    this.#target.release();
  }

  readonly #tick = (clock: Clock): boolean => {
    const runs = this.#runs;
    let lead = runs[0];
    // Only the visitor's wish for reduced motion stops the clock of a scene that is neither paused nor recorded.
    const skips = !clock.running && !clock.held && !this.#host.scene!.paused;
    let goesOn = lead.advance(clock, skips);
    for (let i = 1; i < runs.length; i++) {
      if (runs[i].advance(clock, skips)) goesOn = true;
      if (runs[i].outranks(lead, clock)) lead = runs[i];
    }
    if (lead !== this.#shownRun || lead.done !== this.#shownDone) {
      this.#shownRun = lead;
      this.#shownDone = lead.done;
      this.#target.show(lead.value);
    }
    return clock.running && goesOn && (this.#node.shown || !this.#node.revision);
  };
}

declare module '../../core/dom/container.js' {
  interface GlContainer {
    /** @internal What `<gl-animate>` drives. In a WeakMap, the collector would scatter them, and ticks would miss the cache. */
    channels?: Channel[];
  }
}
