// Finds out what changes with the clock, by recording frames at several times and comparing them.
import type { SceneGraph } from '../../../core/scene/scene-graph.js';
import type { Capture, Frame, Moment } from '../trace/capture.js';
import { writtenBy, type Command, type Draw, type GlObject } from '../trace/objects.js';

/** Seconds after the start, and deltas, that no round period or rate would make alike. */
const PROBES = [
  [0.7311, 0.0131],
  [0, 0.0173],
  [2.1137, 0.0211],
  [9.4719, 0.0297],
];
/** Between rows this far apart, a straight line is within a thousandth of a circle. */
const ROWS_PER_TURN = 72;
const MAX_ROWS = 720;
/** How many commands may be recorded for one table. */
const MAX_SAMPLED_COMMANDS = 100_000;

export type Reader = (draw: Draw) => readonly number[];

export interface Sample extends Moment {
  draw: Draw;
}

/** Whether two arrays are alike, as far as 32-bit floats tell. Each `span` numbers share a scale. */
export function isNear(a: ArrayLike<number>, b: readonly number[], span = 1, tolerance = 1e-6): boolean {
  for (let start = 0; start < b.length; start += span) {
    let scale = 0;
    for (let i = start; i < start + span; i++) scale = Math.max(scale, Math.abs(b[i] || 0));
    for (let i = start; i < start + span; i++)
      if (!(Math.abs(a[i] - b[i]) <= tolerance * scale || Object.is(a[i], b[i]))) return false;
  }
  return a.length === b.length;
}

const greatestDivisor = (a: number, b: number): number => (b < 1e-6 ? a : greatestDivisor(b, a % b));

function objectsOf({ target, source, textures, inputs }: Command): (GlObject | null | undefined)[] {
  const read = textures.map(({ texture }) => texture);
  return [target, source, ...read, inputs?.vertexArray, ...(inputs?.feedback?.buffers ?? [])];
}

/** A scene's commands, split into those that run once and those that run in each frame. */
export class Motion {
  readonly once: Command[];
  readonly loop: Command[] = [];
  /** The objects that change places after each frame, as those of feedback do. */
  readonly swaps = new Map<GlObject, GlObject>();
  /** The copies of the loop that the first frame does without, since they take what an earlier one made. */
  readonly later = new Set<Command>();
  readonly #capture: Capture;
  readonly #probes: Frame[] = [];
  readonly #keys = new Map<Command, string>();
  readonly #byKey = new Map<Frame, Map<string, Command>>();
  readonly #recorded = new Map<number, Frame>();
  /** Of the rotators, in degrees a second. */
  readonly #rates: number[];

  constructor(
    capture: Capture,
    graph: SceneGraph,
    readonly start: Moment,
    mayMove: boolean,
  ) {
    const { renderer } = (this.#capture = capture);
    const first = this.#record(start);
    const { commands } = first;
    this.#rates = [...new Set(graph.hierarchy.nodes.map((node) => Math.abs(node?.spin?.rate ?? 0)))].filter(
      Boolean,
    );
    this.once = commands;
    if (!mayMove || !(renderer.animated || renderer.follows(graph.pointer))) return;
    const [before, body, after, last] = PROBES.map(([time, delta], index) => {
      graph.pointer.version++;
      return this.#record({ time: start.time + time, frame: index + 1, delta });
    });
    this.#probes = [body, before, after, last];
    this.loop = body.commands;
    const redrawn = new Set([...this.loop, ...after.commands].flatMap(writtenBy));
    this.once = commands.filter(
      (command) => command.target !== null && !writtenBy(command).some((each) => redrawn.has(each)),
    );
    for (const command of this.loop) {
      if (command.buffers && !this.#counterpart(command, first)) this.later.add(command);
      const next = objectsOf(this.#counterpart(command, after) ?? command);
      objectsOf(command).forEach((object, index) => {
        const other = next[index];
        if (object && other && object !== other && !this.swaps.has(other)) this.swaps.set(object, other);
      });
    }
  }

  /** Every command, at every time that was looked at. */
  get all(): Command[] {
    return [...this.once, ...this.#probes.flatMap(({ commands }) => commands)];
  }

  /** Whether shapes are drawn in another order at another time. */
  get reorders(): boolean {
    const orders = this.#probes.map(({ commands }) => commands.map((each) => this.#keys.get(each)).join());
    return new Set(orders).size > 1;
  }

  /** A draw as it is at several times, starting with itself. Empty for one that is made once. */
  samplesOf(draw: Draw): Sample[] {
    if (!this.#probes.length || this.#counterpart(draw, this.#probes[0]) !== draw) return [];
    return this.#probes.flatMap((frame) => {
      const { time, delta } = frame;
      const other = this.#counterpart(draw, frame);
      return other ? { time, delta, frame: frame.frame, draw: other as Draw } : [];
    });
  }

  /** Some numbers of a draw over one period, if they repeat as the rotators do. */
  tableOf(draw: Draw, read: Reader): { period: number; rows: (readonly number[])[] } | undefined {
    const rates = this.#rates.length > 8 ? [] : this.#rates.toSorted((a, b) => b - a);
    const { time } = this.#probes[1];
    const at = (when: number): readonly number[] => {
      const other = this.#counterpart(draw, this.#frameAt(when));
      return other ? read(other as Draw) : [];
    };
    for (const rate of rates.length ? [...rates, rates.reduce(greatestDivisor)] : []) {
      const period = 360 / rate;
      const fastest = rates.find((other) => Math.abs(other / rate - Math.round(other / rate)) < 1e-6) ?? rate;
      const count = Math.min(MAX_ROWS, Math.round((ROWS_PER_TURN * fastest) / rate));
      if (count * this.loop.length > MAX_SAMPLED_COMMANDS || fastest / rate > MAX_ROWS / 24) continue;
      const now = at(time);
      if (isNear(at(time + period), now, now.length, 1e-5))
        return { period, rows: Array.from({ length: count }, (_, row) => at((row * period) / count)) };
    }
    return undefined;
  }

  #frameAt(time: number): Frame {
    if (!this.#recorded.has(time)) {
      const frame = PROBES.length + 1 + this.#recorded.size;
      this.#recorded.set(time, this.#record({ time, frame, delta: 1 / 60 }));
    }
    return this.#recorded.get(time)!;
  }

  /** Gives each command a key that it has in every frame, although sorting by depth may move it. */
  #record(moment: Moment): Frame {
    const frame = this.#capture.record(moment);
    const byKey = new Map<string, Command>();
    const counts = new Map<string, number>();
    for (const command of frame.commands) {
      const kind = `${command.name} ${command.origin?.node.index} ${command.origin?.isVariant}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      const key = `${kind} ${counts.get(kind)}`;
      byKey.set(key, command);
      this.#keys.set(command, key);
    }
    this.#byKey.set(frame, byKey);
    return frame;
  }

  #counterpart(command: Command, frame: Frame): Command | undefined {
    return this.#byKey.get(frame)!.get(this.#keys.get(command)!);
  }
}
