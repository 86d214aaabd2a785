import type { GLTF } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { newMatrix } from '../../core/scene/matrix.js';
import type { LightType } from '../lighting/light.js';
import type { Buffers } from './gltf-buffers.js';
import { extensionOf, item, type Json } from './gltf-file.js';
import { readPrimitive } from './gltf-primitive.js';
import { checkBytes, checkParts } from './limits.js';
import { memo } from './memo.js';
import { fromAxes } from './quaternion.js';
import { restPose, type Part, type Pose, type Primitive, type Skin } from './types.js';

type MaterialsOf = (source: GLTF.IMeshPrimitive) => Pick<Primitive, 'material' | 'variants'>;

interface LightJson {
  type: LightType;
  color?: number[];
  intensity?: number;
  range?: number;
  spot?: { innerConeAngle?: number; outerConeAngle?: number };
}

const LIGHTS = 'KHR_lights_punctual';
const TRANSFORMS = ['translation', 'rotation', 'scale'] as const;

/** The number of a node's light. */
export const lightOf = (node: GLTF.INode): number | undefined =>
  extensionOf<{ light?: number }>(node, LIGHTS)?.light;

const lightPose = ({ color = [1, 1, 1], intensity = 1, range = 0, spot }: LightJson): Pose => ({
  color,
  intensity: [intensity],
  range: [range],
  innerConeAngle: [spot?.innerConeAngle ?? 0],
  outerConeAngle: [spot?.outerConeAngle ?? Math.PI / 4],
});

function poseOf(node: GLTF.INode): Pose {
  const pose = restPose();
  const { matrix } = node;
  if (!matrix) {
    for (const path of TRANSFORMS) pose[path] = node[path] ?? pose[path];
    return pose;
  }
  const axes = [0, 4, 8].map((at) => matrix.slice(at, at + 3));
  const scale = axes.map((axis) => Math.hypot(...axis));
  if (mat4.determinant(matrix) < 0) scale[0] *= -1;
  const rotation = fromAxes(axes.map((axis, i) => axis.map((part) => part / (scale[i] || 1))));
  return { ...pose, translation: matrix.slice(12, 15), rotation, scale };
}

/** The default scene's nodes or, in a file with no scene, those without a parent. */
function rootsOf({ scenes = [], scene = 0, nodes = [] }: Json): number[] {
  const shown = scenes[scene] ?? scenes[0];
  if (shown) return shown.nodes ?? [];
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

/** The scene that a glTF file shows, as a list of parts. */
export class Tree {
  readonly parts: Part[] = [];
  /** Each node's place among the parts. */
  readonly places = new Map<number, number>();
  readonly #json: Json;
  readonly #buffers: Buffers;
  readonly #materialsOf: MaterialsOf;
  #count = 0;
  #copiedBytes = 0;

  constructor(json: Json, buffers: Buffers, materialsOf: MaterialsOf) {
    this.#json = json;
    this.#buffers = buffers;
    this.#materialsOf = materialsOf;
    const stack = rootsOf(json).map((index) => [index, -1]);
    stack.reverse();
    for (let next; (next = stack.pop());) {
      const [index, parent] = next;
      if (this.places.has(index)) continue;
      const node = item(json.nodes, index, 'node');
      const place = this.#addNode(node, parent);
      this.places.set(index, place);
      for (const child of node.children?.toReversed() ?? []) stack.push([child, place]);
    }
    for (const [index, place] of this.places) {
      const { skin } = json.nodes![index];
      if (skin !== undefined) this.parts[place].skin = this.#skin(skin);
    }
  }

  readonly #mesh = memo(({ primitives, name = '' }: GLTF.IMesh): Primitive[] =>
    primitives.flatMap((source) =>
      readPrimitive(source, `mesh ${name}`.trim(), this.#buffers, this.#materialsOf(source)),
    ),
  );

  readonly #skin = memo((index: number): Skin | undefined => {
    const { joints, inverseBindMatrices } = item(this.#json.skins, index, 'skin');
    if (!joints?.length) return undefined;
    const numbers = inverseBindMatrices === undefined ? null : this.#buffers.floats(inverseBindMatrices);
    if (numbers && numbers.length < 16 * joints.length) throw new Error('a skin has too few matrices');
    return {
      joints: joints.map((joint) => this.places.get(joint) ?? -1),
      inverseBinds: joints.map((_, i) =>
        numbers ? [...numbers.subarray(16 * i, 16 * i + 16)] : newMatrix(),
      ),
    };
  });

  #addPart(part: Part): number {
    checkParts((this.#count += 1 + part.primitives.length));
    // Each placing of a mesh with morph targets has vertices of its own.
    for (const { targets, geometry } of part.primitives)
      if (targets) checkBytes((this.#copiedBytes += 24 * geometry.vertexCount), 'its morphed vertices');
    return this.parts.push(part) - 1;
  }

  #addNode(node: GLTF.INode, parent: number): number {
    const buffers = this.#buffers;
    const mesh = node.mesh === undefined ? undefined : item(this.#json.meshes, node.mesh, 'mesh');
    const primitives = mesh ? this.#mesh(mesh) : [];
    const given = node.weights?.length ? node.weights : mesh?.weights;
    const weights = primitives[0]?.targets?.map((_, i) => given?.[i] ?? 0) ?? [];
    const instances = extensionOf<GLTF.IMeshPrimitive>(node, 'EXT_mesh_gpu_instancing')?.attributes;
    const number = lightOf(node);
    const lights = extensionOf<{ lights?: LightJson[] }>(this.#json, LIGHTS)?.lights;
    const light = number === undefined ? undefined : item(lights, number, 'light');
    if (light && !/^(directional|point|spot)$/.test(light.type))
      throw new Error(`light ${number} has the unknown type ${light.type}`);
    const visible = [+(extensionOf<{ visible?: boolean }>(node, 'KHR_node_visibility')?.visible !== false)];
    const name = node.name || this.parts[parent]?.name;
    const place = this.#addPart({
      name,
      parent,
      pose: { ...poseOf(node), weights, visible, ...(light && lightPose(light)) },
      primitives: instances ? [] : primitives,
      light: light?.type,
    });
    const [first] = Object.values(instances ?? {});
    for (let i = 0; first !== undefined && i < buffers.count(first); i++) {
      const own: Pose = { ...restPose(), weights };
      for (const path of TRANSFORMS) {
        const accessor = instances![path.toUpperCase()];
        const size = own[path].length;
        if (accessor !== undefined)
          own[path] = [...buffers.floats(accessor).subarray(i * size, (i + 1) * size)];
      }
      this.#addPart({ name, parent: place, pose: own, primitives });
    }
    return place;
  }
}
