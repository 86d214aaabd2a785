import { normalize, slerp } from './quaternion.js';
import type { Channel, Clip } from './types.js';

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
  else for (let i = 0; i < from.length; i++) from[i] += (to[i] - from[i]) * share;
}

/** Writes a channel's value at a time. */
export function sample({ times, values, interpolation, path }: Channel, time: number, out: number[]): void {
  const size = out.length;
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
    if (path === 'rotation') normalize(out);
  } else {
    for (let i = 0; i < size; i++) out[i] = values[key * size + i];
    mix(out, vector(next), t, path);
  }
}

/** By name or by number; the first for no name, and all of them for `*`. */
export function chooseClips(clips: readonly Clip[], wanted: string): readonly Clip[] {
  const named =
    clips.find(({ name }) => name === wanted) ??
    clips.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (named) return [named];
  if (wanted === '*') return clips;
  // Frameworks write a bare attribute as "true".
  if (/^(true)?$/.test(wanted)) return clips.slice(0, 1);
  if (/^(false|none)$/.test(wanted)) return [];
  if (clips[+wanted]) return [clips[+wanted]];
  const names = clips.map(({ name }) => name).join(', ');
  throw new Error(`the model has no animation "${wanted}"; it has ${names || 'none'}`);
}
