import type { Rect, ToLocal } from '../text/rect.js';

export type { Rect, ToLocal };

/** What a child looks like just now. */
export interface Appearance {
  /** What the picture must cover. */
  rect: Rect;
  /** Of its corners, clockwise from the top left. */
  radii?: DOMPointInit[];
  /** Differs whenever the painting would. */
  key: string;
  /** `snap` rounds a coordinate to a pixel of the screen. */
  paint(context: CanvasRenderingContext2D, snap: (at: number) => number): void;
}

/** The text or media inside an effect. */
export interface Content {
  /** The element whose box, transform and opacity the picture takes. */
  readonly element: Element;
  /** Whether what it shows is still loading. */
  readonly loading: boolean;
  /** Changes with each frame of a video or canvas. */
  readonly version?: number;
  /** Returns undefined if there is nothing to paint. It is called while the content is not hidden. */
  measure(toLocal: ToLocal): Appearance | undefined;
  /** Stops the browser from painting what `measure` has read, and nothing else. */
  hide(hidden: boolean): void;
  /** Gives up what costs something while the effect is at rest. */
  rest(): void;
}

/** A copy of an image at some size. */
export function resample(
  image: CanvasImageSource,
  width: number,
  height: number,
): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(Math.ceil(width), Math.ceil(height)).getContext('2d')!;
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return context;
}

export const grow = ({ left, top, right, bottom }: Rect, by: number): Rect => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});
