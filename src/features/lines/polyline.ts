import { DirtyRanges } from '../../core/scene/dirty-ranges.js';
import { boundsBetween, type Bounds, type Box, type Geometry } from '../../core/scene/geometry.js';
import { mat4, vec3 } from 'gl-matrix';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';
import { TextureSource, dataTexture } from '../../core/scene/texture-source.js';
import type { DrawContext, ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { Vec3 } from '../../core/scene/types.js';
import { emptyBox } from '../../core/scene/world-bounds.js';
import { extendOrder, GAP, orderOf, type Run } from './run.js';
import type { StrokeStyle } from './stroke-style.js';
import { lowPart } from '../shapes/precision.js';

/** The four numbers of a vertex's colour, or those that stand for it. */
export type Ink = (slot: number, part: number) => number;

/** A run's stretch of the texture. */
interface Stretch {
  run: Run;
  order: number[];
  /** Its first point in the texture, and how many it has room for. */
  start: number;
  room: number;
  /** The number of its first vertex. */
  firstSlot: number;
  /** The entries of `order` before this one have been dropped. */
  kept: number;
}

const TEXTURE_WIDTH = 2048;
/** A short run gets as much room to grow as one of this many vertices. */
const MIN_SLACK = 64;

const LOADER = /* glsl */ `
uniform sampler2D gle_points;
// Texels to a point; the last row; the slot of the first row.
uniform ivec3 gle_layout;
float gle_item;
#define GLE_ROW int(gle_item)
vec4 gle_texel(int at) { return texelFetch(gle_points, ivec2(at % ${TEXTURE_WIDTH}, at / ${TEXTURE_WIDTH}), 0); }
float gle_load(float index) {
  int at = int(index) * gle_layout.x;
  vec4 high = gle_texel(at), low = gle_texel(at + 1);
#ifdef GLE_TAKE_VALUES
  gle_takeValues(int(index), gle_texel(at + 2).xy);
#else
  if (gle_layout.x > 2) gle_ink = gle_texel(at + 2);
#endif
  gle_high = high.xyz;
  gle_low = low.xyz;
  gle_item = high.w - 2. - float(gle_layout.z);
  gle_along = vec2(gle_item / float(gle_layout.y), low.w);
  return high.w < 2. ? high.w : gle_item + 2.;
}`;

/**
 * The points of a line, in a float texture for the stroke shader. Each takes two texels, or three with a
 * colour: the position and kind, then the position's low part and the place in the dash pattern.
 */
export class Polyline {
  readonly chunk: ShaderChunk = {
    vertexHeader: LOADER,
    uniforms: {
      gle_layout: (draw) => {
        this.beforeDraw?.(draw);
        return [this.#stride / 4, Math.max(1, this.rows.length - 1), this.rows.first];
      },
      gle_points: (draw) => {
        if (this.#strokeStyle.dash.length) this.#measure(draw);
        return this.#texture;
      },
    },
  };
  /** May give it new vertices, once the view is known. */
  beforeDraw: ((draw: DrawContext) => void) | undefined;
  /** The slots that its vertices come from. */
  rows = { first: 0, length: 0 };
  /** How many segments there are to draw, gaps included. */
  segments = 0;

  readonly #strokeStyle: StrokeStyle;
  readonly #picture = Object.assign(new TextureSource(), { dirty: new DirtyRanges() });
  readonly #texture = dataTexture(this.#picture);
  #texels = new Float32Array();
  #stretches: Stretch[] = [];
  #size = 2;
  #stride = 8;
  #ink: Ink | undefined;
  #measuredFor = '';

  constructor(strokeStyle: StrokeStyle) {
    this.#strokeStyle = strokeStyle;
  }

  /**
   * Takes new vertices of `size` numbers each, and returns the geometry that draws them. `slack` is the room to
   * leave for `extend`, as a share of each run.
   */
  set(runs: readonly Run[], size: number, ink?: Ink, slack = 0): Geometry {
    let [count, slots] = [0, 0];
    const stretches = runs.map((run): Stretch => {
      const order = orderOf(run, size);
      const room = order.length + Math.ceil(slack * (order.length + MIN_SLACK));
      const stretch = { run, order, start: count, room, firstSlot: run.firstSlot ?? slots, kept: 0 };
      count += room;
      slots += run.points.length / size;
      return stretch;
    });
    const stride = (this.#stride = ink ? 12 : 8);
    const width = Math.min(TEXTURE_WIDTH, (count * stride) / 4) || 1;
    const height = Math.ceil((count * stride) / 4 / width) || 1;
    const box = emptyBox();
    [this.#texels, this.#size, this.#ink] = [new Float32Array(width * height * 4), size, ink];
    this.#stretches = slack ? stretches : [];
    this.rows = { first: 0, length: slots };
    this.segments = 0;
    this.#picture.set([this.#texels], width, height);
    this.#touch(0, this.#texels.length);
    box.minPositive = emptyBox().min;
    for (const stretch of stretches) this.#write(stretch, 0, stretch.order.length, box);
    const bounds = boundsBetween(box);
    return strokeGeometry(this.segments, bounds && { ...box, ...bounds });
  }

  /**
   * Gives a run its vertices from `from` up to `to`, and drops those before `first`, in time that does not
   * depend on its length. Returns false, instead, if there is no room.
   */
  extend(index: number, run: Run, first: number, from: number, to: number): boolean {
    const stretch = this.#stretches[index];
    if (!stretch) return false;
    const { order, room } = stretch;
    const changed = extendOrder(order, (stretch.run = run), this.#size, from, to);
    if (order.length > room) return false;
    const dropped = (stretch.kept = Math.min(stretch.kept, changed));
    while (order[stretch.kept] < first) order[stretch.kept++] = GAP;
    this.#write(stretch, dropped, stretch.kept);
    this.#write(stretch, changed, order.length);
    return true;
  }

  #write({ run, order, start, firstSlot }: Stretch, from: number, to: number, box?: Box): void {
    const { points, slots } = run;
    const [texels, stride, size, ink] = [this.#texels, this.#stride, this.#size, this.#ink];
    for (let i = from, at = (start + from) * stride; i < to; i++, at += stride) {
      const vertex = order[i];
      texels[at + 3] = 0;
      if (vertex === GAP) continue;
      const slot = slots ? slots[vertex] : firstSlot + vertex;
      texels[at + 3] = i && i < order.length - 1 ? slot + 2 : 1;
      for (let axis = 0; axis < 3; axis++) {
        const value = axis < size ? points[vertex * size + axis] : 0;
        texels[at + axis] = value;
        texels[at + 4 + axis] = lowPart(value);
        if (!box) continue;
        if (value < box.min[axis]) box.min[axis] = value;
        if (value > box.max[axis]) box.max[axis] = value;
        if (value > 0 && value < box.minPositive![axis]) box.minPositive![axis] = value;
      }
      for (let part = 0; ink && part < 4; part++) texels[at + 8 + part] = ink(slot, part);
    }
    this.segments = Math.max(this.segments, start + order.length - 3);
    if (to > from) this.#touch((start + from) * stride, (start + to) * stride);
  }

  /** Has some numbers of the texture uploaded. */
  #touch(from: number, to: number): void {
    this.#picture.dirty.add(from, to);
    this.#picture.version++;
    this.#measuredFor = '';
  }

  /** Dashes are measured on the screen, so again whenever the view changes in more than its place. */
  #measure({ width, height, graph, view, node, pass: { scales } }: DrawContext): void {
    const { world } = node;
    const m = scales
      ? view.viewProjection
      : (mat4.multiply(newMatrix(), view.viewProjection, world) as Matrix);
    const period = this.#strokeStyle.dashStops(graph.pixelRatio).pop()!;
    const flat = !m[3] && !m[7] && !m[11];
    const scaling = scales && [world, scales.forward([2, 2, 2])];
    const key = [period, width, height, flat ? m.slice(0, 12) : m, scaling].join();
    if (key === this.#measuredFor) return;
    const texels = this.#texels;
    const stride = this.#stride;
    let point: Vec3 = [0, 0, 0];
    const row = (r: number): number =>
      m[r] * point[0] + m[4 + r] * point[1] + m[8 + r] * point[2] + m[12 + r];
    for (let at = 0, length = 0, x = 0, y = 0; at < texels.length; at += stride) {
      for (let axis = 0; axis < 3; axis++) point[axis] = texels[at + axis] + texels[at + 4 + axis];
      if (scales) point = scales.forward(vec3.transformMat4(point, point, world) as Vec3);
      const step = Math.hypot(x - (x = (row(0) / row(3)) * width), y - (y = (row(1) / row(3)) * height)) / 2;
      texels[at + 7] = length =
        texels[at + 3] > 1 && texels[at + 3 - stride] > 1 ? (length + step) % period || 0 : 0;
    }
    this.#touch(0, texels.length);
    this.#measuredFor = key;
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
