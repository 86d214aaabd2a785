import { vec3 } from 'gl-matrix';
import type { SceneNode } from '../../core/scene/node.js';
import type { AxisScale, Rectangle, Scales } from '../../core/scene/render-pass.js';
import type { Vec3 } from '../../core/scene/types.js';
import { vector, type Camera, type CameraPose } from '../camera/camera.js';
import type { ScaleType } from '../camera/gl-camera.js';
import { paddingFor, widestOf } from '../framing/padding.js';
import { extentOf, unpadded } from './extent.js';

/** The share of the data's span that `auto-frame` adds on each side. */
const PADDING = 0.04;
/** The radius that `auto-frame` shows round a 3D chart's box, with room for the text of its axes. */
const BOX_RADIUS = 1.9;
/** How far a log scale may be steered: 32-bit floats hold the ratio of any two such values. */
const LOG_LIMIT = 1e18;

const WHOLE: Rectangle = [0, 0, 1, 1];

export class Scale implements AxisScale {
  /** As the camera gives it. */
  type: ScaleType | undefined;
  log = false;
  /** These take the data's extent to a 3D chart's box. */
  offset = 0;
  factor = 1;

  forward(value: number): number {
    return ((this.log ? Math.log10(value) : value) - this.offset) * this.factor;
  }

  invert(scaled: number): number {
    const value = scaled / this.factor + this.offset;
    return this.log ? 10 ** value : value;
  }
}

/** The one mapping from data units to what a camera sees. In 3D it fits the data into a box from -1 to 1. */
export class PassScales implements Scales {
  readonly axes = [new Scale(), new Scale(), new Scale()];
  area = WHOLE;
  /** Makes room for axes and legends, given the bounds that they will show. */
  layOut: ((bounds: Rectangle) => Rectangle) | undefined;
  boxed = false;
  /** Tells apart the mappings that a pose cannot be carried between. */
  #kind = 'false,false,false,false';

  constructor(readonly camera: Camera) {}

  /** Returns whether the camera must start again. */
  configure(types: (ScaleType | undefined)[], boxed: boolean, shapes: readonly SceneNode[]): boolean {
    const { axes } = this;
    [this.boxed, this.layOut, this.area] = [boxed, undefined, WHOLE];
    axes.forEach((scale, axis) => {
      const type = types[axis];
      Object.assign(scale, { type, log: type === 'log' && (boxed || axis < 2), offset: 0, factor: 1 });
    });
    if (boxed) {
      extentOf(shapes, axes)?.forEach(([low, high], axis) =>
        Object.assign(axes[axis], { offset: (low + high) / 2, factor: 2 / (high - low || 2) }),
      );
    }
    const logs = axes.map(({ log }) => log);
    if (!logs.includes(true)) this.camera.node.owner.report('bounds and scale');
    return this.#kind !== (this.#kind = [boxed, logs].join());
  }

  forward(point: Readonly<Vec3>): Vec3 {
    return this.axes.map((scale, axis) => scale.forward(point[axis])) as Vec3;
  }

  invert(point: Readonly<Vec3>): Vec3 {
    return this.axes.map((scale, axis) => scale.invert(point[axis])) as Vec3;
  }

  toView(given: Rectangle): Rectangle {
    const bounds = this.#usable(given);
    const area = (this.area = this.layOut?.(bounds) ?? WHOLE);
    const scaled = bounds.map((edge, side) => this.axes[side % 2].forward(edge));
    return scaled.map(
      (edge, side) =>
        edge + ((scaled[side ^ 2] - edge) * (WHOLE[side] - area[side])) / (area[side ^ 2] - area[side]),
    ) as Rectangle;
  }

  /** Gives the camera's own bounds in place of any that a log scale cannot draw. */
  fromView(scaled: Rectangle): Rectangle {
    const { area, axes } = this;
    const bounds = scaled.map((edge, side) =>
      axes[side % 2].invert(edge + (scaled[side ^ 2] - edge) * Math.abs(WHOLE[side] - area[side])),
    ) as Rectangle;
    const isDrawable = (edge: number, side: number): boolean =>
      !axes[side % 2].log ||
      (Math.max(edge, 1 / edge) < LOG_LIMIT && Math.abs(bounds[side ^ 2] / edge - 1) > 1e-12);
    return bounds.every(isDrawable) ? bounds : this.camera.bounds;
  }

  frame(shapes: readonly SceneNode[], view: number[]): CameraPose | undefined {
    const { camera, axes } = this;
    if (this.boxed) {
      const size = (2 * BOX_RADIUS) / Math.min(1, view[0] / view[1]);
      const distance = Math.hypot(size / camera.spread, BOX_RADIUS);
      return { target: vector(), size, position: vec3.scale(vector(), camera.axes[2], distance) as Vec3 };
    }
    if (camera.depth) return undefined;
    const extent = extentOf(shapes, axes);
    if (!extent) return { bounds: camera.pose.bounds };
    const widest = widestOf(shapes);
    const least = shapes.every(({ shape }) => unpadded.has(shape!)) ? 0 : PADDING;
    // A list of names is read from the top, and bounds that were given the other way round keep their direction.
    const listsNames = shapes.some(({ shape }) => shape!.geometry!.columns?.[1]?.type === 'text');
    const directions = camera.pose.bounds ?? (listsNames ? [0, 1, 1, 0] : WHOLE);
    const boundsIn = (area: Rectangle): Rectangle =>
      directions.map((edge, side) => {
        const axis = side % 2;
        const [low, high] = extent[axis];
        const padding = paddingFor(widest, view[axis] * (area[axis + 2] - area[axis]), least);
        const margin = high > low ? (high - low) * padding : 1;
        return axes[axis].invert(edge > directions[side ^ 2] ? high + margin : low - margin);
      }) as Rectangle;
    // The room that the axes take depends on their ticks, and so on a first guess at the bounds.
    return { bounds: boundsIn((this.area = this.layOut?.(boundsIn(WHOLE)) ?? WHOLE)) };
  }

  /** A log scale has no zero, so an edge at or below it is put three decades under the other. */
  #usable(bounds: Rectangle): Rectangle {
    const { pose, node } = this.camera;
    let error: Error | undefined;
    const usable = bounds.map((edge, side) => {
      if (!this.axes[side % 2].log || edge > 0) return edge;
      if (pose.bounds) error = new Error(`${edge} has no place on a log scale, which needs bounds above 0`);
      return bounds[side ^ 2] > 0 ? bounds[side ^ 2] / 1000 : side < 2 ? 1 : 1000;
    });
    node.owner.report('bounds and scale', error);
    return usable as Rectangle;
  }
}
