import type { DrawContext } from '../../core/scene/shader-chunk.js';
import type { Shape } from '../../core/scene/shape.js';
import type { Texture } from '../../core/scene/texture-source.js';

export type Size = Pick<DrawContext, 'width' | 'height'>;

/** A node, and the target that it is drawn into. */
export type Setting = Pick<DrawContext, 'node' | 'pass' | 'view'> & Size;

/** How a shape is fitted to its picture: factors for x and y about the origin, and for u and v about the middle. */
export interface Fitting {
  position?: readonly number[];
  uv?: readonly number[];
}

/** Marks a flat shape whose job is to show a picture. The pointer and labels go through it into a pass. */
export interface PassPortal {
  /** Whether one of its textures is the one in view just now. All are by default. */
  shows?(texture: Texture): boolean;
  fit?(setting: Setting, picture: Size): Fitting;
}

/** The shares of one rectangle's width and height that another takes, when it is as large as fits inside. */
export function sharesWithin(outer: Size | undefined, inner: Size | undefined): number[] {
  const excess = outer && inner ? (outer.width / outer.height) * (inner.height / inner.width) : 1;
  return [Math.min(1, 1 / excess), Math.min(1, excess)];
}

/** The shapes that are portals. */
export const portals = new WeakMap<Shape, PassPortal>();
