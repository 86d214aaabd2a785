import type { GLTF } from '@gltf-transform/core';
import createDecoder, { type Draco } from 'virtual:draco-decoder';
import type { TypedArray } from '../../core/scene/types.js';
import type { ArrayType } from './gltf-buffers.js';

interface Compressed {
  bufferView: number;
  /** Draco's id for each attribute. */
  attributes: Record<string, number>;
}

let loading: Promise<Draco> | undefined;

/** Has Draco fill some of its own memory, and copies that out. */
function take(
  draco: Draco,
  Type: ArrayType,
  length: number,
  fill: (byteLength: number, address: number) => boolean,
): TypedArray {
  const byteLength = length * Type.BYTES_PER_ELEMENT;
  const address = draco._malloc(byteLength);
  const bytes = address && fill(byteLength, address) && draco.HEAPU8.slice(address, address + byteLength);
  draco._free(address);
  if (!bytes) throw new Error('a Draco mesh does not fit its accessors');
  return new Type(bytes.buffer);
}

/** Decodes each compressed primitive of a file. Returns the numbers, by accessor. */
export async function decodeMeshes(
  { meshes = [], accessors = [] }: GLTF.IGLTF,
  views: Uint8Array[],
  arrayTypeOf: (accessor: GLTF.IAccessor) => ArrayType,
): Promise<Map<number, TypedArray>> {
  const draco = await (loading ??= createDecoder());
  const arrays = new Map<number, TypedArray>();
  for (const primitive of meshes.flatMap(({ primitives }) => primitives)) {
    const compressed = primitive.extensions?.KHR_draco_mesh_compression as Compressed | undefined;
    if (!compressed) continue;
    const bytes = views[compressed.bufferView];
    const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
    try {
      if (!decoder.DecodeArrayToMesh(bytes, bytes.length, mesh).ok())
        throw new Error('a Draco mesh is damaged');
      for (const [semantic, id] of Object.entries(compressed.attributes)) {
        const index = primitive.attributes[semantic];
        if (index === undefined) continue;
        const attribute = decoder.GetAttributeByUniqueId(mesh, id);
        if (!attribute.ptr) throw new Error(`a Draco mesh lacks its ${semantic}`);
        const Type = arrayTypeOf(accessors[index]);
        // Such as DT_FLOAT32, for a Float32Array.
        const dataType = draco[`DT_${Type.name.replace('Array', '').toUpperCase()}`];
        const array = take(draco, Type, mesh.num_points() * attribute.num_components(), (...place) =>
          decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, dataType, ...place),
        );
        arrays.set(index, array);
      }
      // Draco always gives a list of triangles, whatever the primitive was.
      const count = 3 * mesh.num_faces();
      const short = mesh.num_points() < 2 ** 16;
      const indices = take(draco, short ? Uint16Array : Uint32Array, count, (...place) =>
        decoder[short ? 'GetTrianglesUInt16Array' : 'GetTrianglesUInt32Array'](mesh, ...place),
      );
      primitive.mode = 4;
      primitive.indices = accessors.push({ type: 'SCALAR', componentType: short ? 5123 : 5125, count }) - 1;
      arrays.set(primitive.indices, indices);
    } finally {
      draco.destroy(mesh);
      draco.destroy(decoder);
    }
  }
  return arrays;
}
