import { mat4 } from 'gl-matrix';
import { boundsBetween, readComponent, type Bounds, type Box, type Geometry } from '../../scene/geometry.js';
import { IDENTITY, newMatrix, type Matrix } from '../../scene/matrix.js';
import { Picture, tableTexture } from '../../scene/picture.js';
import type { ShaderPart } from '../../scene/shader-part.js';
import { emptyBox, growBox } from '../../scene/world-bounds.js';
import type { Primitive, Skin } from './types.js';

const JOINTS_PER_LINE = 64;

const HEADER = /* glsl */ `
#ifndef GLE_USER_VERTEX
#define GLE_SKINNED
in vec4 gle_joints0, gle_weights0, gle_joints1, gle_weights1;
uniform sampler2D gle_skeleton;
mat4 gle_blend(vec4 joints, vec4 weights) {
  mat4 sum = mat4(0);
  for (int i = 0; i < 4; i++) {
    int joint = int(joints[i]);
    for (int column = 0; column < 4; column++) {
      ivec2 at = ivec2(joint % ${JOINTS_PER_LINE} * 4 + column, joint / ${JOINTS_PER_LINE});
      sum[column] += weights[i] * texelFetch(gle_skeleton, at, 0);
    }
  }
  return sum;
}
#endif`;

/** The numbers of the sets of four joints that a geometry has. */
export const jointSets = ({ attributes }: Geometry): number[] =>
  [0, 1].filter((set) => attributes[`joints${set}`] && attributes[`weights${set}`]);

const jointBoxes = new WeakMap<Primitive, Box[]>();

/** For each joint, the box round the vertices that it moves, with each morph target applied in turn. */
function boxesOf(primitive: Primitive): Box[] {
  let boxes = jointBoxes.get(primitive);
  if (boxes) return boxes;
  jointBoxes.set(primitive, (boxes = []));
  const { geometry, targets = [] } = primitive;
  const { attributes, vertexCount } = geometry;
  const shifts = targets.flatMap(({ position }) => (position ? [position] : []));
  for (const set of jointSets(geometry)) {
    const [joints, weights] = [attributes[`joints${set}`]!, attributes[`weights${set}`]!];
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        const place = readComponent(attributes.position!, vertex, axis);
        let [low, high] = [place, place];
        for (const shift of shifts) {
          low = Math.min(low, place + shift[3 * vertex + axis]);
          high = Math.max(high, place + shift[3 * vertex + axis]);
        }
        for (let i = 0; i < 4; i++) {
          if (!readComponent(weights, vertex, i)) continue;
          const { min, max } = (boxes[readComponent(joints, vertex, i) & 0xffff] ??= emptyBox());
          min[axis] = Math.min(min[axis], low);
          max[axis] = Math.max(max[axis], high);
        }
      }
    }
  }
  return boxes;
}

/** One skin's joints as they stand, in the model's space, for the vertex shader. */
export class Skeleton {
  readonly #skin: Skin;
  readonly #matrices: Matrix[];
  readonly #picture = new Picture();
  readonly #numbers: Float32Array;
  readonly #texture = tableTexture(this.#picture);

  constructor(skin: Skin) {
    this.#skin = skin;
    this.#matrices = skin.joints.map(newMatrix);
    this.#numbers = new Float32Array(Math.ceil(skin.joints.length / JOINTS_PER_LINE) * JOINTS_PER_LINE * 16);
  }

  /** `placed` are the matrices of all the model's parts. */
  update(placed: readonly Matrix[]): void {
    const { joints, inverseBinds } = this.#skin;
    const numbers = this.#numbers;
    this.#matrices.forEach((matrix, i) => {
      numbers.set(mat4.multiply(matrix, placed[joints[i]] ?? IDENTITY, inverseBinds[i]) as Matrix, 16 * i);
    });
    this.#picture.set([numbers], 4 * JOINTS_PER_LINE, numbers.length / 16 / JOINTS_PER_LINE);
  }

  /** A blend of places never leaves the box round them. */
  boundsOf(primitive: Primitive): Bounds | undefined {
    const box = emptyBox();
    boxesOf(primitive).forEach((own, joint) => growBox(box, own, this.#matrices[joint] ?? IDENTITY));
    return boundsBetween(box);
  }

  partFor(geometry: Geometry): ShaderPart {
    const blends = jointSets(geometry).map((set) => `gle_blend(gle_joints${set}, gle_weights${set})`);
    return {
      modern: true,
      staysInBounds: true,
      vertexHeader: HEADER,
      // The division makes up for weights whose sum is not quite 1.
      deform: /* glsl */ `
        mat4 gle_skin = ${blends.join('+')};
        gle_skin = gle_skin[3].w > 0. ? gle_skin / gle_skin[3].w : mat4(1);
        position = gle_skin * position;
        normal = mat3(gle_skin) * normal;`,
      uniforms: { gle_skeleton: () => this.#texture },
    };
  }
}
