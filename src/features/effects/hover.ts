import type { Task } from '../../core/dom/task.js';
import type { Signal } from '../../core/scene/types.js';

const EASE_MILLISECONDS = 400;

/** Eases from 0 to 1 while an element is hovered or has the focus. It follows the wall clock, not the scene's. */
export class Hover implements Signal {
  version = 0;
  value = 0;
  /** The event that brought the pointer, until it has been used. */
  entry: PointerEvent | undefined;
  #target = 0;
  #from = 0;
  #since = 0;

  /** Whether the effect shows, or is about to. */
  get active(): boolean {
    return this.#target > 0 || this.value > 0;
  }

  /** Follows an element, and what is inside it, until the task stops. */
  watch(task: Task<unknown>, element: Element, onChange: () => void): void {
    let hovered = element.matches(':hover');
    let focused = element.matches(':focus-visible, :has(:focus-visible)');
    let pressed = false;
    const update = (event?: Event): void => {
      const type = event?.type;
      if (type === 'pointerenter') this.entry = event as PointerEvent;
      if (type === 'pointerenter' || type === 'pointerleave') hovered = type === 'pointerenter';
      // The focus that a click leaves behind must not hold the effect.
      if (type === 'focusin' || type === 'focusout') focused = type === 'focusin' && !pressed;
      if (type === 'pointerdown' || type === 'pointercancel' || type === 'click')
        pressed = type === 'pointerdown';
      if (this.#target === (this.#target = +(hovered || focused))) return;
      this.#from = this.value;
      // The time is taken at the first frame, which may have to wait for a context.
      this.#since = 0;
      onChange();
    };
    task.listen(
      element,
      'pointerenter pointerleave pointerdown pointercancel click focusin focusout',
      update,
    );
    task.onStop(() => (this.value = this.#target = 0));
    update();
  }

  /** Call before each frame. Returns whether the value is still on its way. */
  advance(): boolean {
    if (this.value === this.#target) return false;
    const now = performance.now();
    const left = 1 - Math.min(1, (now - (this.#since ||= now)) / EASE_MILLISECONDS);
    this.value = this.#target + (this.#from - this.#target) * left ** 3;
    this.version++;
    return this.value !== this.#target;
  }
}
