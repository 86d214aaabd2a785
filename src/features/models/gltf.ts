import type {
  Accessor,
  Animation,
  Document,
  Mesh,
  Node,
  Primitive as GltfPrimitive,
  Skin as GltfSkin,
} from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import {
  MODES,
  readComponent,
  VertexData,
  type ArrayAttribute,
  type Geometry,
} from '../../core/scene/geometry.js';
import { newMatrix } from '../../core/scene/matrix.js';
import type { TypedArray } from '../../core/scene/types.js';
import type { Files } from './files.js';
import { MaterialReader } from './gltf-material.js';
import { checkBytes, checkParts } from './limits.js';
import {
  restPose,
  type Channel,
  type Clip,
  type ModelData,
  type Part,
  type Primitive,
  type Skin,
} from './types.js';

/** Any other attribute keeps its name, for an author's shader. */
const ATTRIBUTE_NAMES: Record<string, string> = {
  POSITION: 'position',
  NORMAL: 'normal',
  TANGENT: 'tangent',
  COLOR_0: 'color',
  TEXCOORD_0: 'uv',
  TEXCOORD_1: 'uv1',
  JOINTS_0: 'joints0',
  JOINTS_1: 'joints1',
  WEIGHTS_0: 'weights0',
  WEIGHTS_1: 'weights1',
};
/** The lighting takes a normal of no length to mean flat faces, which stay right as the mesh deforms. */
const FLAT = { value: [0, 0, 0, 0] };

/** Works each result out once. */
function memo<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

/** Turns the library's graph into plain data. */
class Converter {
  readonly parts: Part[] = [];
  readonly #places = new Map<Node, number>();
  readonly #materials: MaterialReader;
  #count = 0;
  #copiedBytes = 0;

  readonly #attribute = memo((accessor: Accessor): ArrayAttribute => ({
    data: new VertexData(accessor.getArray() as TypedArray),
    size: accessor.getElementSize(),
    normalized: accessor.getNormalized(),
  }));

  readonly #floats = memo((accessor: Accessor): Float32Array => {
    const attribute = this.#attribute(accessor);
    const { data, size } = attribute;
    if (data.array instanceof Float32Array) return data.array;
    return new Float32Array(data.array.length).map((_, i) =>
      readComponent(attribute, (i / size) | 0, i % size),
    );
  });

  readonly #highest = memo((accessor: Accessor): number => {
    const array = accessor.getArray()!;
    let highest = 0;
    for (let i = 0; i < array.length; i++) if (array[i] > highest) highest = array[i];
    return highest;
  });

  readonly #mesh = memo((mesh: Mesh): Primitive[] =>
    mesh.listPrimitives().flatMap((primitive) => this.#primitive(primitive, `mesh ${mesh.getName()}`.trim())),
  );

  readonly #skin = memo((skin: GltfSkin): Skin => {
    const joints = skin.listJoints().map((joint) => this.#places.get(joint) ?? -1);
    const matrices = skin.getInverseBindMatrices();
    if (matrices && matrices.getCount() < joints.length) throw new Error('a skin has too few matrices');
    return { joints, inverseBinds: joints.map((_, i) => matrices?.getElement(i, []) ?? newMatrix()) };
  });

  constructor(materials: MaterialReader) {
    this.#materials = materials;
  }

  addTree(roots: Node[]): void {
    const stack = roots.map((node) => ({ node, parent: -1 })).reverse();
    for (let next; (next = stack.pop());) {
      const { node } = next;
      if (this.#places.has(node)) continue;
      const parent = this.#addNode(node, next.parent);
      for (const child of node.listChildren().reverse()) stack.push({ node: child, parent });
    }
    for (const [node, place] of this.#places) {
      const skin = node.getSkin();
      if (skin?.listJoints().length) this.parts[place].skin = this.#skin(skin);
    }
  }

  clip(animation: Animation, index: number): Clip {
    const name = animation.getName() || `${index}`;
    const channels = animation.listChannels().flatMap((channel): Channel[] => {
      const part = this.#places.get(channel.getTargetNode()!);
      const path = channel.getTargetPath()!;
      const sampler = channel.getSampler();
      if (part === undefined || !sampler || !this.parts[part].pose[path]?.length) return [];
      const interpolation = sampler.getInterpolation();
      const [times, values] = [sampler.getInput()!, sampler.getOutput()!].map(this.#floats);
      const perKey = this.parts[part].pose[path].length * (interpolation === 'CUBICSPLINE' ? 3 : 1);
      if (!times.length || values.length !== times.length * perKey)
        throw new Error(`animation ${name} has ${values.length} numbers for ${times.length} keyframes`);
      return [{ part, path, interpolation, times, values }];
    });
    const duration = channels.reduce((longest, { times }) => Math.max(longest, times.at(-1)!), 0);
    return { name, duration, channels };
  }

  #addPart(part: Part): number {
    checkParts((this.#count += 1 + part.primitives.length));
    // Each placing of a mesh with morph targets has vertices of its own.
    for (const { targets, geometry } of part.primitives)
      if (targets) checkBytes((this.#copiedBytes += 24 * geometry.vertexCount), 'its morphed vertices');
    return this.parts.push(part) - 1;
  }

  #addNode(node: Node, parent: number): number {
    const mesh = node.getMesh();
    const primitives = mesh ? this.#mesh(mesh) : [];
    const given = node.getWeights().length ? node.getWeights() : mesh?.getWeights();
    const weights = primitives[0]?.targets?.map((_, i) => given?.[i] ?? 0) ?? [];
    const pose = {
      translation: node.getTranslation(),
      rotation: node.getRotation(),
      scale: node.getScale(),
      weights,
    };
    const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
    const place = this.#addPart({ parent, pose, primitives: instances ? [] : primitives });
    this.#places.set(node, place);
    const count = instances?.listAttributes()[0]?.getCount() ?? 0;
    for (let i = 0; i < count; i++) {
      const own = { ...restPose(), weights };
      for (const path of ['translation', 'rotation', 'scale'] as const)
        instances!.getAttribute(path.toUpperCase())?.getElement(i, own[path]);
      this.#addPart({ parent: place, pose: own, primitives });
    }
    return place;
  }

  #primitive(source: GltfPrimitive, label: string): Primitive | [] {
    const vertexCount = source.getAttribute('POSITION')?.getCount();
    if (!vertexCount) return [];
    const checked = (accessor: Accessor, semantic: string): Accessor => {
      if (accessor.getCount() >= vertexCount) return accessor;
      throw new Error(`a ${label} has ${vertexCount} vertices, but ${accessor.getCount()} of ${semantic}`);
    };
    const mode = MODES[source.getMode()];
    if (!mode) throw new Error(`a ${label} has the unknown mode ${source.getMode()}`);
    const attributes: Geometry['attributes'] = mode.startsWith('triangle') ? { normal: FLAT } : {};
    for (const semantic of source.listSemantics()) {
      const name = ATTRIBUTE_NAMES[semantic] ?? semantic;
      attributes[name] = this.#attribute(checked(source.getAttribute(semantic)!, semantic));
    }
    const indices = source.getIndices();
    if (indices && this.#highest(indices) >= vertexCount)
      throw new Error(`a ${label} has ${vertexCount} vertices, but the index ${this.#highest(indices)}`);
    const targets = source.listTargets().map((target) => {
      const [position, normal] = ['POSITION', 'NORMAL'].map((semantic) => {
        const accessor = target.getAttribute(semantic);
        return accessor ? this.#floats(checked(accessor, `a morph target's ${semantic}`)) : undefined;
      });
      return { position, normal };
    });
    return {
      geometry: {
        mode,
        attributes,
        vertexCount,
        indices: indices ? this.#attribute(indices).data : undefined,
        first: 0,
        count: indices?.getCount() ?? vertexCount,
      },
      material: this.#materials.read(source.getMaterial()),
      linearColors: !!attributes.color,
      targets: targets.length ? targets : undefined,
    };
  }
}

export async function convertGltf(document: Document, files: Files): Promise<ModelData> {
  const root = document.getRoot();
  const materials = new MaterialReader(files);
  const converter = new Converter(materials);
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  converter.addTree(scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode()));
  const clips = root.listAnimations().map((animation, index) => converter.clip(animation, index));
  await materials.decoded;
  return { parts: converter.parts, clips };
}
