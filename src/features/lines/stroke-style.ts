import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { SOFT_EDGE } from '../shapes/soft-edge.js';
import { PRECISE } from '../shapes/precision.js';
import { MAX_DASHES, STROKE } from './stroke.js';

// In the order of the stroke shader's numbers for them.
export const JOINS = ['round', 'miter', 'bevel'] as const;
export const CAPS = ['round', 'butt', 'square'] as const;
export type Join = (typeof JOINS)[number];
export type Cap = (typeof CAPS)[number];

/** How a line is drawn. Lengths are in CSS pixels. */
export class StrokeStyle {
  width = 1;
  join: Join = 'round';
  cap: Cap = 'butt';
  dash: readonly number[] = [];

  /** All that a line's program needs, but for the chunk that loads its points. */
  readonly chunks: readonly ShaderChunk[] = [
    PRECISE,
    SOFT_EDGE,
    STROKE,
    {
      uniforms: {
        // A line thinner than a pixel is drawn a pixel wide, and fainter.
        gle_pen: ({ graph }) => {
          const width = this.width * graph.pixelRatio;
          return [
            Math.max(width, 1) / 2,
            JOINS.indexOf(this.join),
            CAPS.indexOf(this.cap),
            Math.min(width, 1),
          ];
        },
        gle_dashes: ({ graph }) => this.dashStops(graph.pixelRatio),
      },
    },
  ];

  /** Where each dash and gap begins, in pixels; the rest of the array is the pattern's length. */
  dashStops(pixelRatio: number): number[] {
    const lengths = this.dash.length % 2 ? [...this.dash, ...this.dash] : this.dash;
    let sum = 0;
    return Array.from({ length: MAX_DASHES + 1 }, (_, i) => (sum += (lengths[i - 1] ?? 0) * pixelRatio));
  }
}
