/** Leaves an element where layout put it, and still the containing block of what is inside. */
export const UNTRANSFORMED = { transform: 'translate(0)', translate: '0', rotate: '0deg', scale: '1' };

export type Override = Pick<Animation, 'cancel'>;

/** Overrides some styles until the result is cancelled. Unlike an inline style, it leaves the page's DOM alone. */
export function override(element: Element, styles: Keyframe): Override {
  const animation = element.animate([styles, styles], { fill: 'forwards' });
  return {
    cancel(): void {
      // After `cancel()` alone, WebKit may go on reporting the styles until its next frame.
      (animation.effect as KeyframeEffect).setKeyframes(null);
      animation.cancel();
    },
  };
}
