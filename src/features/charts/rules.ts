import { VertexData } from '../../core/scene/geometry.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { Shape } from '../../core/scene/shape.js';
import { unscaled } from '../scales/extent.js';

/** The ends of a thin line, in CSS pixels from the top left of the picture, and its opacity. */
export type Rule = [from: readonly number[], to: readonly number[], opacity: number];

export const LINE_OPACITY = 0.5;
export const GRID_OPACITY = 0.13;
/** In CSS pixels. */
export const TICK_LENGTH = 5;

const PLACED: ShaderChunk = {
  vertexHeader: 'in vec3 gle_corner;\nuniform float gle_inPicture;',
  deform: 'color.a *= gle_corner.z;',
  vertexEnd: 'gl_Position = vec4(gle_corner.xy * gle_inPicture, 0, 1);',
  // Picking and shadows do not see it.
  uniforms: { gle_inPicture: ({ variant }) => +!variant },
};

/** An axis's line, ticks and grid. They are part of the picture, so that the data covers them. */
export class Rules extends Shape {
  readonly #corners = new VertexData(new Float32Array(9));

  constructor() {
    super();
    const attributes = { corner: { data: this.#corners, size: 3 } };
    this.geometry = { mode: 'triangles', attributes, vertexCount: 0, first: 0, count: 3 };
    this.chunks = [PLACED];
    this.state = { depthTest: false };
    this.transparency = 'anywhere';
    this.onBeforeCompile = (draft) =>
      Object.assign(draft, { vertex: undefined, fragment: undefined, textures: [] });
    unscaled.add(this);
  }

  /** `size` is the picture's in CSS pixels, and `pixels` the target's. */
  set(rules: Rule[], size: readonly number[], pixels: readonly number[]): void {
    const thickness = Math.max(1, Math.round(pixels[0] / size[0]));
    const corners = new Float32Array(Math.max(9, 18 * rules.length));
    let at = 0;
    for (const [from, to, opacity] of rules) {
      // A level or upright line covers whole pixels, so that it is sharp.
      const [a, b] = [from, to].map((end) =>
        end.map((part, axis) => {
          const pixel = (part * pixels[axis]) / size[axis];
          return from[axis] === to[axis] ? Math.round(pixel - thickness / 2) + thickness / 2 : pixel;
        }),
      );
      const reach = thickness / 2 / (Math.hypot(b[0] - a[0], b[1] - a[1]) || 1);
      for (const corner of [0, 1, 2, 2, 1, 3]) {
        const [x, y] = corner & 1 ? b : a;
        const aside = corner & 2 ? reach : -reach;
        corners[at++] = (2 * (x + aside * (b[1] - a[1]))) / pixels[0] - 1;
        corners[at++] = 1 - (2 * (y - aside * (b[0] - a[0]))) / pixels[1];
        corners[at++] = opacity;
      }
    }
    this.#corners.set(corners);
    this.geometry!.count = corners.length / 3;
  }
}
