import type { SceneNode } from './node.js';
import type { Signal } from './types.js';

/** From 0 to 1, from the scene's bottom left. */
export type PointerPlace = readonly [number, number];

/** Where the pointer is. It is tracked only while something follows it. */
export class Pointer implements Signal {
  version = 0;
  /** Missing until the pointer has been seen over the scene. */
  place: PointerPlace | undefined;
  inside = false;
  pressed = false;
  /** Where the last press began; a new array for each press. */
  pressPlace: PointerPlace | undefined;
  /** Where the pointer last was while pressed. */
  dragPlace: PointerPlace | undefined;
  /** Changes when `isOver` may answer differently. */
  readonly hover = { version: 0 };
  /** Whether the current or last press has moved a camera. */
  steers = false;
  /** Picking replaces this, to hear of changes. */
  onMove: (() => void) | undefined;
  /** Picking replaces this with a test of real coverage. */
  isOver: (node: SceneNode) => boolean = () => this.inside;
}
