import { memo } from './memo.js';
import { indexOfName, missingName } from './names.js';
import { normalize, slerp } from './quaternion.js';
import type { Channel, Clip, Target } from './types.js';

/** The last keyframe that is not after a time, or else the first. */
function keyAt(times: Float32Array, time: number): number {
  let low = 0;
  for (let high = times.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Moves a value a share of the way towards another, in place. */
function mix(from: number[], to: ArrayLike<number>, share: number, path: string): void {
  if (path === 'rotation') slerp(from, to, share);
  else for (let i = 0; i < to.length; i++) from[i] = (from[i] ?? to[i]) * (1 - share) + to[i] * share;
}

/** Writes a channel's value at a time. */
function sample(
  { times, values, interpolation, path, size }: Channel,
  time: number,
  out: number[],
): number[] {
  const key = keyAt(times, time);
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, time - times[key]) / span : 0;
  const vector = (index: number): Float32Array => values.subarray(index * size, (index + 1) * size);
  if (interpolation === 'CUBICSPLINE') {
    // Each keyframe holds the slope before it, its value, and the slope after it.
    const [from, leaving, arriving, to] = [3 * key + 1, 3 * key + 2, 3 * next, 3 * next + 1].map(vector);
    for (let i = 0; i < size; i++) {
      const bend = span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
      out[i] = from[i] + (to[i] - from[i]) * t * t * (3 - 2 * t) + bend;
    }
    return path === 'rotation' ? normalize(out) : out;
  }
  for (let i = 0; i < size; i++) out[i] = values[key * size + i];
  mix(out, vector(next), t, path);
  return out;
}

/** By name or by number; the first for an empty name, and all of them for `*`. */
export function chooseClips(clips: readonly Clip[], wanted = 'none'): readonly Clip[] {
  const names = clips.map(({ name }) => name);
  const named = clips[indexOfName(names, wanted)];
  if (named) return [named];
  if (wanted === '*') return clips;
  // Frameworks write a bare attribute as "true".
  if (/^(true)?$/.test(wanted)) return clips.slice(0, 1);
  if (/^(false|none)$/.test(wanted)) return [];
  if (clips[+wanted]) return [clips[+wanted]];
  throw missingName('animation', wanted, names);
}

/** Some clips, which fade in over those that were chosen before. */
interface Layer {
  /** By the value that each writes: a channel, and the length of its loop. */
  channels: Map<number[], [Channel, duration: number]>;
  /** In seconds. */
  fade: number;
  /** When it was first drawn. */
  start?: number;
}

/** Plays clips, for one showing of a model. */
export class Player {
  /** How something stands now. */
  readonly poseOf = memo(({ pose }: Target) => structuredClone(pose));
  /** The values that are not at rest, each with a channel that writes it. */
  readonly moved = new Map<number[], Channel>();
  #clips: readonly Clip[] = [];
  #layers: Layer[] = [{ channels: new Map(), fade: 0 }];
  #time: number | undefined;

  /** Whether time changes anything. */
  get playing(): boolean {
    return this.#layers.length > 1 || this.#clips.some(({ duration }) => duration > 0);
  }

  play(clips: readonly Clip[], fade: number): void {
    if (clips.length === this.#clips.length && clips[0] === this.#clips[0]) return;
    const channels: Layer['channels'] = new Map();
    for (const clip of clips)
      for (const channel of clip.channels) {
        const value = this.poseOf(channel.target)[channel.path];
        channels.set(value, [channel, clip.duration]);
        this.moved.set(value, channel);
      }
    this.#clips = clips;
    this.#layers.push({ channels, fade });
    this.#time = undefined;
  }

  /** Starts a fade. This waits for a frame, since a clock that has been resting lags behind. */
  startFade(time: number): void {
    for (const layer of this.#layers) layer.start ??= time;
  }

  /** Sets the poses, and calls back if that may have changed them. */
  seek(time: number, onChange: () => void): void {
    if (time === this.#time) return;
    this.#time = time;
    const shareOf = ({ start = time, fade }: Layer): number =>
      !fade || time < start ? 1 : Math.min(1, (time - start) / fade);
    this.#layers.splice(
      0,
      this.#layers.findLastIndex((layer, i) => !i || shareOf(layer) === 1),
    );
    const layers = this.#layers;
    const valueIn = ({ channels }: Layer, value: number[], out: number[]): number[] | undefined => {
      const [channel, duration = 0] = channels.get(value) ?? [];
      return (
        channel && sample(channel, duration > 0 ? time - duration * Math.floor(time / duration) : 0, out)
      );
    };
    for (const [value, { target, path }] of this.moved) {
      const rest = target.pose[path];
      if (!valueIn(layers[0], value, value)) value.splice(0, value.length, ...rest);
      for (let i = 1; i < layers.length; i++)
        mix(value, valueIn(layers[i], value, []) ?? rest, shareOf(layers[i]), path);
    }
    if (this.moved.size) onChange();
    if (layers.length === 1 && this.moved.size > layers[0].channels.size)
      for (const value of this.moved.keys()) if (!layers[0].channels.has(value)) this.moved.delete(value);
  }
}
