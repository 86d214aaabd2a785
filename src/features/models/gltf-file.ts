import type { GLTF } from '@gltf-transform/core';
import { MATERIAL_EXTENSIONS } from '../materials/gltf-material.js';

export type Json = GLTF.IGLTF;

/** Any part of the JSON. */
interface Extensible {
  extensions?: Record<string, unknown>;
}

const SUPPORTED = [
  ...MATERIAL_EXTENSIONS,
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_animation_pointer',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_variants',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
];

/** Extensions for metadata, sound, physics and tools, and those for which a file holds an equal fallback. */
const INVISIBLE =
  /xmp|meta|audio|physics|collision|implicit_shapes|_features|_lod|_dds|hoverab|selectab|asset_info|copyright|manifold/i;

export const ignoredExtensions = ({ extensionsUsed = [] }: Json): string[] =>
  extensionsUsed.filter((name) => !SUPPORTED.includes(name) && !INVISIBLE.test(name));

/** What one part of the file refers to by number. `kind` names it in an error. */
export function item<T>(list: T[] | undefined, index: number, kind: string): T {
  const found = list?.[index];
  if (!found) throw new Error(`it refers to ${kind} ${index}, which it does not have`);
  return found;
}

export const extensionOf = <T>({ extensions }: Extensible, name: string): T | undefined =>
  extensions?.[name] as T | undefined;

function checkSupport({ asset, extensionsRequired = [] }: Json): void {
  if (!asset?.version) throw new Error('it is JSON, but not glTF');
  // A later minor version stays readable, unless the file says that it is not.
  if (parseInt(asset.version) !== 2) throw new Error(`it is glTF ${asset.version}; convert it to 2.0`);
  if (+asset.minVersion! > 2) throw new Error(`it needs glTF ${asset.minVersion}; convert it to 2.0`);
  const lacking = extensionsRequired.filter((name) => !SUPPORTED.includes(name));
  if (lacking.length)
    throw new Error(`it requires an extension that is not supported: ${lacking.join(', ')}`);
}

/** A GLB's chunks. The first is the JSON, and the second, if any, is a buffer. */
function chunksOf(bytes: Uint8Array): Uint8Array[] {
  if (bytes.length < 20) throw new Error('it is cut short');
  const view = new DataView(bytes.buffer);
  const word = (at: number): number => view.getUint32(at, true);
  const length = word(8);
  if (word(4) !== 2) throw new Error(`it is glTF ${word(4)}.0; convert it to 2.0`);
  if (bytes.length < length) throw new Error(`it is cut short, at ${bytes.length} of ${length} bytes`);
  const end = 20 + word(12);
  return [bytes.subarray(20, end), bytes.subarray(end + 8, length)];
}

/** Returns the JSON, and the buffer that a GLB holds. */
export function parseGltf(bytes: Uint8Array, binary: boolean): [json: Json, buffer?: Uint8Array] {
  const [text, buffer] = binary ? chunksOf(bytes) : [bytes];
  const json = JSON.parse(new TextDecoder().decode(text)) as Json;
  checkSupport(json);
  return [json, buffer];
}
