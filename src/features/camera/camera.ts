import { mat4, vec3 } from 'gl-matrix';
import { defaultLighting } from '../../core/render/hooks.js';
import { newMatrix, RADIANS_PER_DEGREE, setRotationAndScale, type Matrix } from '../../core/scene/matrix.js';
import type { NodeComponent, SceneNode } from '../../core/scene/node.js';
import type { PassCamera, Rectangle, RenderPass, View } from '../../core/scene/render-pass.js';
import type { Vec3 } from '../../core/scene/types.js';

export type { Rectangle };

/** What the visitor and `auto-frame` can change. Its arrays are replaced, never written into. */
export interface CameraPose {
  position?: Vec3;
  target?: Vec3;
  size?: number;
  bounds?: Rectangle;
}

/** How far from z = 0 a 2D view sees. */
const FLAT_DEPTH = 1000;
/** This many views from the origin, a 32-bit float is still right to a hundredth of a pixel. */
const MAX_DRIFT = 128;

// gl-matrix's own vectors are 32-bit.
export const vector = (): Vec3 => [0, 0, 0];

/** A camera at a node. It turns the node, and so what is inside it, to face the target. */
export class Camera implements PassCamera, NodeComponent {
  pose: CameraPose = {};
  depth = true;
  up: Vec3 = [0, 1, 0];
  /** Applied once it faces the target. */
  rotation = vector();
  scale: Vec3 = [1, 1, 1];
  fov = 45;
  near: number | undefined;
  far: number | undefined;
  orthographic = false;
  /** Half the width and height seen at the focus, as of the last `aim`. */
  reach = [1, 1];
  /** May change the pose, just before it is used. */
  beforeUpdate: ((pass: RenderPass, width: number, height: number) => void) | undefined;

  /** Gives its pass scales. */
  declare onAttach: ((pass: RenderPass) => void) | undefined;
  /** Whether its pass has the axes or scales of a 2D chart. */
  declare charts2d: boolean | undefined;

  constructor(readonly node: SceneNode) {
    node.component = this;
    this.move({});
  }

  get position(): Vec3 {
    return this.pose.position ?? [0, 0, this.depth ? 3 : 0];
  }

  get target(): Vec3 {
    return this.pose.target ?? vector();
  }

  get bounds(): Rectangle {
    return this.pose.bounds ?? [-1, -1, 1, 1];
  }

  get distance(): number {
    return vec3.distance(this.position, this.target) || 1;
  }

  /** The height that perspective sees for each unit of distance. */
  get spread(): number {
    return 2 * Math.tan((this.fov * RADIANS_PER_DEGREE) / 2);
  }

  /** The height seen at the target. */
  get size(): number {
    return (this.orthographic && this.pose.size) || this.distance * this.spread;
  }

  /** The directions to the camera's right, above it and behind it, in the space of its position. */
  get axes(): Vec3[] {
    const back = vector();
    const right = vector();
    if (this.depth) vec3.subtract(back, this.position, this.target);
    if (!vec3.length(vec3.normalize(back, back))) back[2] = 1;
    // Looking straight along `up` leaves the roll open, and another direction settles it.
    for (const up of [this.depth ? this.up : [0, 1, 0], [0, 0, -back[1]], [0, 1, 0]]) {
      if (vec3.length(vec3.cross(right, up, back)) > 1e-9) break;
    }
    vec3.normalize(right, right);
    return [right, vec3.cross(vector(), back, right) as Vec3, back];
  }

  move(change: CameraPose): void {
    const { node } = this;
    Object.assign(this.pose, change);
    const local = mat4.fromTranslation(newMatrix(), this.position) as Matrix;
    setRotationAndScale(local, [...this.rotation, ...this.scale]);
    node.local = this.#face(local);
  }

  attach(pass: RenderPass): void {
    pass.camera = this;
    this.onAttach?.(pass);
    if (this.depth) defaultLighting.request(() => this.node.restructure())?.(pass);
  }

  updateView(view: View, width: number, height: number, pass: RenderPass): void {
    const aspect = width / height;
    this.beforeUpdate?.(pass, width, height);
    const { distance, size } = this;
    let world = this.node.world;
    // A scale of zero leaves no view to be had, so the camera stands as if nothing had transformed it.
    if (!mat4.invert(view.view, world))
      world = this.#face(mat4.fromTranslation(newMatrix(), this.position) as Matrix);
    let [across, down] = [(size * aspect) / 2, size / 2];
    let near = this.near ?? 0;
    let far = this.far ?? 200 * Math.max(distance, size);
    if (!this.depth) {
      const [left, bottom, right, top] = pass.scales?.toView(this.bounds) ?? this.bounds;
      mat4.translate(world, world, [(left + right) / 2, (bottom + top) / 2, 0]);
      [across, down] = [(right - left) / 2, (top - bottom) / 2];
      near = this.near ?? -FLAT_DEPTH;
      far = this.far ?? FLAT_DEPTH;
      const excess = pass.fit === 'stretch' ? 1 : Math.abs(across / down) / aspect;
      if (excess > 1 === (pass.fit === 'contain')) down *= excess;
      else across /= excess;
    }
    if (this.depth && !this.orthographic) {
      near = near > 0 ? near : Math.min(distance, far) / 100;
      far = this.far ?? 1e4 * Math.max(distance, near, 1);
      mat4.perspective(view.projection, this.fov * RADIANS_PER_DEGREE, aspect, near, far);
    } else mat4.ortho(view.projection, -across, across, -down, down, near, far);
    mat4.invert(view.view, world);
    view.position = world.slice(12, 15) as Vec3;
    const focus = (view.focus = vec3.transformMat4(
      vector(),
      [0, 0, this.depth ? -distance : 0],
      world,
    ) as Vec3);
    const reach = (this.reach = [across, down]);
    const drifted = (part: number, axis: number): boolean =>
      Math.abs(part - (view.origin?.[axis] ?? 0)) > MAX_DRIFT * Math.abs(reach[axis] ?? down);
    if (focus.some(drifted)) view.origin = focus;
  }

  /** Turns a matrix to face the target. */
  #face(matrix: Matrix): Matrix {
    return mat4.multiply(matrix, matrix, [
      ...this.axes.flatMap((axis) => [...axis, 0]),
      0,
      0,
      0,
      1,
    ]) as Matrix;
  }
}
