import type { GLTF } from '@gltf-transform/core';
import { MODES, type Geometry } from '../../core/scene/geometry.js';
import type { Buffers } from './gltf-buffers.js';
import type { Primitive } from './types.js';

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

/** Returns undefined for a primitive without vertices. `label` names its mesh in an error. */
export function readPrimitive(
  source: GLTF.IMeshPrimitive,
  label: string,
  buffers: Buffers,
  materials: Pick<Primitive, 'material' | 'variants'>,
): Primitive | [] {
  const { POSITION } = source.attributes;
  const vertexCount = POSITION !== undefined && buffers.count(POSITION);
  if (!vertexCount) return [];
  const refuse = (found: string): never => {
    throw new Error(`a ${label} has ${vertexCount} vertices, but ${found}`);
  };
  const checked = (accessor: number, semantic: string): number =>
    buffers.count(accessor) < vertexCount ? refuse(`${buffers.count(accessor)} of ${semantic}`) : accessor;
  const mode = MODES[source.mode ?? 4];
  if (!mode) throw new Error(`a ${label} has the unknown mode ${source.mode}`);
  const attributes: Geometry['attributes'] = mode.startsWith('triangle') ? { normal: FLAT } : {};
  for (const [semantic, accessor] of Object.entries(source.attributes))
    attributes[ATTRIBUTE_NAMES[semantic] ?? semantic] = buffers.attribute(checked(accessor, semantic));
  const indices = source.indices === undefined ? undefined : buffers.attribute(source.indices).data;
  const highest = indices ? buffers.highest(source.indices!) : 0;
  if (highest >= vertexCount) refuse(`the index ${highest}`);
  const targets = source.targets?.map((target) => {
    const [position, normal] = ['POSITION', 'NORMAL'].map((semantic) =>
      semantic in target
        ? buffers.floats(checked(target[semantic], `a morph target's ${semantic}`))
        : undefined,
    );
    return { position, normal };
  });
  return {
    geometry: {
      mode,
      attributes,
      vertexCount,
      indices,
      first: 0,
      count: indices?.array.length ?? vertexCount,
    },
    ...materials,
    linearColors: !!attributes.color,
    targets: targets?.length ? targets : undefined,
  };
}
