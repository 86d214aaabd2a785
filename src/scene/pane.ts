import type { Texture } from './picture.js';
import type { Draw } from './shader-part.js';

export type Size = Pick<Draw, 'width' | 'height'>;

/** A node, and the target that it is drawn into. */
export type Setting = Pick<Draw, 'node' | 'layer' | 'view'> & Size;

/** How a shape is fitted to its picture: factors for x and y about the origin, and for u and v about the middle. */
export interface Fitting {
  position?: readonly number[];
  uv?: readonly number[];
}

/** Marks a flat shape whose job is to show a picture. The pointer and labels go through it into a pass. */
export interface Pane {
  /** Whether one of its textures is the one in view just now. All are by default. */
  shows?(texture: Texture): boolean;
  fit?(setting: Setting, picture: Size): Fitting;
}

/** The shares of one rectangle's width and height that another takes, when it is as large as fits inside. */
export function sharesWithin(outer: Size | undefined, inner: Size | undefined): number[] {
  const excess = outer && inner ? (outer.width / outer.height) * (inner.height / inner.width) : 1;
  return [Math.min(1, 1 / excess), Math.min(1, excess)];
}
