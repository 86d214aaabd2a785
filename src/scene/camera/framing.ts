import { mat4, vec3 } from 'gl-matrix';
import { boundsOf, type Geometry } from '../geometry.js';
import type { Layer } from '../layer.js';
import { newMatrix } from '../matrix.js';
import type { SceneNode } from '../node.js';
import type { Vec3 } from '../types.js';
import { vector, type Lens, type Rectangle } from './lens.js';

const MARGIN = 1.05;

/** A ball's centre and radius. */
type Ball = [Vec3, number];

/** The ball that holds another through a whole turn of a rotator. */
function sweep([center, radius]: Ball, { world }: SceneNode, axis: Readonly<Vec3>): Ball {
  const pivot = world.slice(12, 15);
  const along = vec3.transformMat4(vector(), axis, world);
  vec3.normalize(along, vec3.subtract(along, along, pivot));
  const height = vec3.dot(vec3.subtract(vector(), center, pivot), along);
  const onAxis = vec3.scaleAndAdd(vector(), pivot, along, height) as Vec3;
  return [onAxis, radius + vec3.distance(center, onAxis)];
}

/** Balls in the world whose hull holds a shape, however far its rotators turn. */
function outline(shape: SceneNode, camera: SceneNode): Ball[] {
  const { min, max } = boundsOf(shape.shape!.geometry!);
  const { world } = shape;
  let balls = Array.from({ length: 8 }, (_, corner): Ball => {
    const point = min.map((low, axis) => (corner & (1 << axis) ? max[axis] : low));
    return [vec3.transformMat4(point, point, world) as Vec3, 0];
  });
  for (let node: SceneNode | null = shape; node; node = node.parent) {
    const { spin } = node;
    // What the camera carries is no part of what it looks at.
    if (node === camera) return [];
    if (spin?.rate) balls = balls.map((ball) => sweep(ball, node!, spin.axis));
  }
  return balls;
}

/** Keeps a layer's contents in view: fits them when they come or go or the view changes shape, not as they move. */
export class Framing {
  /** Once the visitor has chosen a view, it stands until all that was framed is gone. */
  held = false;
  readonly #lens: Lens;
  #listed: SceneNode[] | undefined;
  #framed = new Map<SceneNode, Geometry>();
  #aspect = 0;

  constructor(lens: Lens) {
    this.#lens = lens;
  }

  update({ shapes }: Layer, aspect: number): void {
    if (shapes === this.#listed && aspect === this.#aspect) return;
    const before = this.#framed;
    const now = new Map<SceneNode, Geometry>();
    let changed = aspect !== this.#aspect;
    let kept = false;
    for (const node of shapes) {
      const { geometry, covers } = node.shape!;
      if (covers || !(geometry?.bounds ?? geometry?.attributes.position)) continue;
      now.set(node, geometry!);
      changed ||= before.get(node) !== geometry;
      kept ||= before.has(node);
    }
    [this.#listed, this.#framed, this.#aspect] = [shapes, now, aspect];
    this.held &&= kept;
    if (!this.held && (changed || now.size !== before.size)) this.#fit(aspect);
  }

  #fit(aspect: number): void {
    const lens = this.#lens;
    const { node } = lens;
    const balls = [...this.#framed.keys()].flatMap((shape) => outline(shape, node));
    // The camera's position and target are in the space that its `transform` starts from.
    const fromWorld = node.parent!.measureWorld();
    mat4.invert(fromWorld, mat4.multiply(fromWorld, fromWorld, node.transform ?? newMatrix()));
    const scale = Math.hypot(...fromWorld.slice(0, 3));
    const min = [Infinity, Infinity, Infinity];
    const max = min.map((high) => -high);
    for (const ball of balls) {
      ball[1] *= scale;
      (vec3.transformMat4(ball[0], ball[0], fromWorld) as Vec3).forEach((part, axis) => {
        min[axis] = Math.min(min[axis], part - ball[1]);
        max[axis] = Math.max(max[axis], part + ball[1]);
      });
    }
    const target = vec3.lerp(vector(), min, max, 0.5) as Vec3;
    if (!target.every(Number.isFinite)) return;
    if (!lens.depth) {
      const edge = (side: number): number => {
        const axis = side % 2;
        const sign = Math.sign(lens.bounds[side] - lens.bounds[side ^ 2]);
        return target[axis] - lens.position[axis] + sign * ((max[axis] - target[axis]) * MARGIN || 1);
      };
      return lens.move({ bounds: [0, 1, 2, 3].map(edge) as Rectangle });
    }
    let radius = 0;
    for (const [center, own] of balls) radius = Math.max(radius, vec3.distance(center, target) + own);
    const size = (2 * MARGIN * (radius ||= 1)) / Math.min(1, aspect);
    const distance = Math.hypot(size / lens.spread, radius);
    lens.move({ target, size, position: vec3.scaleAndAdd(vector(), target, lens.axes[2], distance) as Vec3 });
  }
}
