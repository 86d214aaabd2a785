import { mat4 } from 'gl-matrix';
import {
  boundsBetween,
  readComponent,
  type Bounds,
  type Box,
  type Geometry,
} from '../../core/scene/geometry.js';
import { IDENTITY, newMatrix, type Matrix } from '../../core/scene/matrix.js';
import { TextureSource, dataTexture } from '../../core/scene/texture-source.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { emptyBox, growBox } from '../../core/scene/world-bounds.js';
import type { Primitive, Skin } from './types.js';

const JOINTS_PER_LINE = 64;

const BLEND = /* glsl */ `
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
}`;

/** The built-in vertex shader has inputs for these already. */
const POSED_INPUTS = /* glsl */ `
#ifdef GLE_USER_VERTEX
in vec4 gle_vertexPosition, gle_tangent;
in vec3 gle_vertexNormal;
vec3 gle_posed(vec3 direction) {
  vec3 turned = mat3(gle_skin()) * direction;
  return turned == vec3(0) ? turned : normalize(turned);
}
vec4 gle_posedTangent() {
  return vec4(gle_posed(gle_tangent.xyz), gle_tangent.w * sign(determinant(mat3(gle_skin()))));
}
#endif`;

/** What an author's vertex shader gets for a skinned mesh's attributes. */
export const POSED_ATTRIBUTES = {
  position: 'gle_skin() * gle_vertexPosition',
  normal: 'vec4(gle_posed(gle_vertexNormal), 1)',
  tangent: 'gle_posedTangent()',
};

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
  readonly #picture = new TextureSource();
  readonly #numbers: Float32Array;
  readonly #texture = dataTexture(this.#picture);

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

  /** Whether most of the joints that move a primitive mirror it, which reverses its winding. */
  mirrors(primitive: Primitive): boolean {
    const sign = (joint: number): number => Math.sign(mat4.determinant(this.#matrices[joint] ?? IDENTITY));
    return boxesOf(primitive).reduce((sum, _, joint) => sum + sign(joint), 0) < 0;
  }

  chunkFor(geometry: Geometry): ShaderChunk {
    const inputs = jointSets(geometry).map((set) => `gle_joints${set}, gle_weights${set}`);
    return {
      modern: true,
      staysInBounds: true,
      vertexHeader: /* glsl */ `
#define GLE_SKINNED
in vec4 ${inputs.join()};
${BLEND}
mat4 gle_blended = mat4(0);
// Worked out once. The division makes up for weights whose sum is not quite 1.
mat4 gle_skin() {
  if (gle_blended[3].w == 0.) {
    mat4 sum = ${inputs.map((pair) => `gle_blend(${pair})`).join('+')};
    gle_blended = sum[3].w > 0. ? sum / sum[3].w : mat4(1);
  }
  return gle_blended;
}
${POSED_INPUTS}`,
      deform: /* glsl */ `
        position = gle_skin() * position;
        normal = mat3(gle_skin()) * normal;`,
      uniforms: { gle_skeleton: () => this.#texture },
    };
  }
}
