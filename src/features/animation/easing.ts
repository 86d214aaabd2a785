/** Maps elapsed time, from 0 to 1, to progress. */
export type Easing = (share: number) => number;

const EASING_STEPS = 1000;

const easings = new Map<string, Easing>();

/** Any CSS easing function. The browser works it out, and a table keeps that from costing a call a frame. */
export function easingOf(text: string): Easing {
  if (!easings.has(text)) {
    if (easings.size > 100) easings.clear();
    const effect = new KeyframeEffect(null, null, { duration: 1, fill: 'both', easing: text });
    const animation = new Animation(effect, null);
    const exact: Easing = (share) => ((animation.currentTime = share), effect.getComputedTiming().progress!);
    const table = new Float64Array(EASING_STEPS + 2);
    const at = (step: number): number => (table[step] ||= exact(step / EASING_STEPS));
    const tabled: Easing = (share) => {
      const step = Math.floor((share *= EASING_STEPS));
      return at(step) + (at(step + 1) - at(step)) * (share - step);
    };
    easings.set(text, /step/i.test(text) ? exact : tabled);
  }
  return easings.get(text)!;
}
