import type { Clock } from '../../scene/clock.js';
import type { SceneNode } from '../../scene/node.js';
import type { Stage } from '../../scene/stage.js';
import type { GlContainer } from '../base/container.js';
import type { Run } from './run.js';

export type Holder = Record<string, unknown>;

const COUNTS = /^(first|count|instances|segments)$/;

/** One animated property. Of the runs that want it, one has it at any time, however the clock came there. */
export class Channel {
  readonly #host: GlContainer;
  readonly #node: SceneNode;
  readonly #stage: Stage;
  readonly #isCount: boolean;
  readonly #restore: () => unknown;
  #runs: Run[] = [];
  #shownRun: Run | undefined;
  #shownDone = 0;

  /** `restore` gives the value that the property is to have once the last run has left. */
  constructor(
    host: GlContainer,
    readonly holder: Holder,
    readonly key: string,
    restore: () => unknown,
  ) {
    this.#host = host;
    this.#node = host.node;
    this.#stage = host.scene!.stage;
    this.#isCount = COUNTS.test(key);
    this.#restore = restore;
    host.channels = host.channels?.concat(this) ?? [this];
    this.#stage.tickers.add(this.#tick);
  }

  add(run: Run): void {
    this.#runs = this.#runs.concat(run);
    this.#stage.invalidate();
  }

  remove(run: Run): void {
    this.#runs = this.#runs.filter((other) => other !== run);
    this.#shownRun = undefined;
    if (this.#runs.length) return this.#stage.invalidate();
    this.#stage.tickers.delete(this.#tick);
    this.#host.channels = this.#host.channels!.filter((other) => other !== this);
    this.holder[this.key] = this.#restore();
  }

  readonly #tick = (clock: Clock): boolean => {
    const runs = this.#runs;
    let lead = runs[0];
    let goesOn = lead.advance(clock);
    for (let i = 1; i < runs.length; i++) {
      if (runs[i].advance(clock)) goesOn = true;
      if (runs[i].outranks(lead, clock)) lead = runs[i];
    }
    if (lead !== this.#shownRun || lead.done !== this.#shownDone) {
      this.#shownRun = lead;
      this.#shownDone = lead.done;
      this.holder[this.key] = this.#isCount ? Math.round(lead.value as number) : lead.value;
    }
    return clock.running && goesOn && (this.#node.shown || !this.#node.revision);
  };
}
