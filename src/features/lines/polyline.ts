import {
  boundsBetween,
  readComponent,
  type Attribute,
  type Bounds,
  type Geometry,
} from '../../core/scene/geometry.js';
import { TextureSource, dataTexture } from '../../core/scene/texture-source.js';
import type { DrawContext, ShaderChunk } from '../../core/scene/shader-chunk.js';
import { emptyBox } from '../../core/scene/world-bounds.js';
import type { StrokeStyle } from './stroke-style.js';
import { lowPart, toClip } from '../shapes/precision.js';

/** Vertices to be joined in turn. One that has a NaN leaves a gap. */
export interface Run {
  points: ArrayLike<number>;
  closed?: boolean;
  /** Which of the vertices to visit, if not all. */
  route?: ArrayLike<number>;
}

const TEXTURE_WIDTH = 2048;
const GAP = -1;

const LOADER = /* glsl */ `
uniform sampler2D gle_points;
uniform ivec2 gle_layout;
vec4 gle_texel(int at) { return texelFetch(gle_points, ivec2(at % ${TEXTURE_WIDTH}, at / ${TEXTURE_WIDTH}), 0); }
float gle_load(float index) {
  int at = int(index) * gle_layout.x;
  vec4 high = gle_texel(at), low = gle_texel(at + 1);
  if (gle_layout.x > 2) gle_ink = gle_texel(at + 2);
  gle_high = high.xyz;
  gle_low = low.xyz;
  gle_along = vec2((high.w - 2.) / float(gle_layout.y), low.w);
  return high.w;
}`;

/**
 * The points of a line, in a float texture for the stroke shader. Each takes two texels, or three with a
 * colour: the position and kind, then the position's low part and the place in the dash pattern.
 */
export class Polyline {
  readonly chunk: ShaderChunk = {
    vertexHeader: LOADER,
    uniforms: {
      gle_layout: () => [this.#stride / 4, this.#last],
      gle_points: (draw) => {
        if (this.#strokeStyle.dash.length) this.#measure(draw);
        return this.#texture;
      },
    },
  };
  readonly #strokeStyle: StrokeStyle;
  readonly #picture = new TextureSource();
  readonly #texture = dataTexture(this.#picture);
  #texels = new Float32Array();
  #stride = 8;
  #last = 1;
  #measuredFor = '';

  constructor(strokeStyle: StrokeStyle) {
    this.#strokeStyle = strokeStyle;
  }

  /** Takes new vertices of `size` numbers each, and returns the geometry that draws them. */
  set(runs: readonly Run[], size: number, colors?: Attribute): Geometry {
    const orders = runs.map((run) => orderOf(run, size));
    const count = orders.reduce((sum, order) => sum + order.length, 0);
    const stride = (this.#stride = colors ? 12 : 8);
    const width = Math.min(TEXTURE_WIDTH, (count * stride) / 4) || 1;
    const height = Math.ceil((count * stride) / 4 / width) || 1;
    const texels = (this.#texels = new Float32Array(width * height * 4));
    const { min, max } = emptyBox();
    let at = 0;
    let first = 0;
    runs.forEach(({ points }, run) => {
      const order = orders[run];
      for (let i = 0; i < order.length; i++, at += stride) {
        const vertex = order[i];
        if (vertex === GAP) continue;
        texels[at + 3] = i && i < order.length - 1 ? first + vertex + 2 : 1;
        for (let axis = 0; axis < 3; axis++) {
          const value = axis < size ? points[vertex * size + axis] : 0;
          texels[at + axis] = value;
          texels[at + 4 + axis] = lowPart(value);
          if (value < min[axis]) min[axis] = value;
          if (value > max[axis]) max[axis] = value;
        }
        for (let k = 0; colors && k < 4; k++) texels[at + 8 + k] = readComponent(colors, vertex, k);
      }
      first += points.length / size;
    });
    this.#last = Math.max(1, first - 1);
    this.#measuredFor = '';
    this.#picture.set([texels], width, height);
    return strokeGeometry(count - 3, boundsBetween({ min, max }));
  }

  /** Dashes are measured on the screen, so again whenever the view changes in more than its place. */
  #measure(draw: DrawContext): void {
    const m = toClip(draw);
    const { width, height, graph } = draw;
    const period = this.#strokeStyle.dashStops(graph.pixelRatio).pop()!;
    const flat = !m[3] && !m[7] && !m[11];
    const key = [period, width, height, flat ? m.slice(0, 12) : m].join();
    if (key === this.#measuredFor) return;
    this.#measuredFor = key;
    const texels = this.#texels;
    const stride = this.#stride;
    let at = 0;
    const row = (r: number): number => {
      let sum = m[12 + r];
      for (let axis = 0; axis < 3; axis++)
        sum += m[4 * axis + r] * (texels[at + axis] + texels[at + 4 + axis]);
      return sum;
    };
    for (let length = 0, x = 0, y = 0; at < texels.length; at += stride) {
      const step = Math.hypot(x - (x = (row(0) / row(3)) * width), y - (y = (row(1) / row(3)) * height)) / 2;
      texels[at + 7] = length =
        texels[at + 3] > 1 && texels[at + 3 - stride] > 1 ? (length + step) % period || 0 : 0;
    }
    this.#picture.version++;
  }
}

export function strokeGeometry(segments: number, bounds?: Bounds): Geometry {
  return {
    mode: 'triangles',
    attributes: {},
    vertexCount: 0,
    first: 0,
    count: Math.max(0, segments) * 6,
    bounds,
  };
}

/**
 * The vertices of a run as the shader meets them, with repeats left out. The first and last entries are
 * gaps or, in a closed run, the neighbours that steer the join where it closes.
 */
function orderOf({ points, closed, route }: Run, size: number): number[] {
  const same = (a: number, b: number): boolean => {
    for (let axis = 0; axis < size; axis++)
      if (points[a * size + axis] !== points[b * size + axis]) return false;
    return true;
  };
  const order = [GAP];
  const count = route?.length ?? points.length / size;
  const vertexAt = (i: number): number => route?.[i % count] ?? i % count;
  const visits = closed && count > 1 ? count + 1 : count;
  for (let i = 0; i <= visits; i++) {
    const vertex = vertexAt(i);
    const last = order[order.length - 1];
    // Only NaN differs from itself.
    if (i < visits && same(vertex, vertex)) {
      if (!same(vertex, last)) order.push(vertex);
    } else if (last !== GAP) {
      // A vertex on its own is a segment of no length, which is drawn as a dot.
      if (order[order.length - 2] === GAP) order.push(last);
      order.push(GAP);
    }
  }
  if (visits > count && same(vertexAt(0), vertexAt(0)) && !same(order[1], order[2])) {
    order[0] = order.at(-3)!;
    order[order.length - 1] = order[2];
  }
  return order;
}
