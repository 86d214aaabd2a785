import type { GLTF } from '@gltf-transform/core';
import { readMaterial } from '../materials/gltf-material.js';
import type { Files } from './files.js';
import { readClips } from './gltf-animation.js';
import { Buffers } from './gltf-buffers.js';
import { extensionOf, ignoredExtensions, item, parseGltf } from './gltf-file.js';
import { Textures } from './gltf-textures.js';
import { Tree } from './gltf-tree.js';
import { checkParts } from './limits.js';
import type { ModelData, NamedMaterial, Primitive } from './types.js';

const VARIANTS = 'KHR_materials_variants';

/** A copy of some JSON with one value changed. */
const withValue = (json: object | undefined, [key, ...rest]: string[], value: unknown): object => ({
  ...json,
  [key]: rest.length ? withValue(json?.[key as keyof object], rest, value) : value,
});

const namedMaterial = (source: object, name: string, textures: Textures): NamedMaterial => ({
  name,
  pose: {},
  read(pose) {
    let json = source;
    const paths = Object.keys(pose).filter((path) => pose[path].length);
    for (const path of paths)
      json = withValue(json, path.split('/'), pose[path].length > 1 ? pose[path] : pose[path][0]);
    return readMaterial(json, textures.get, paths);
  },
});

export async function readGltf(
  url: string,
  bytes: Uint8Array,
  binary: boolean,
  files: Files,
): Promise<ModelData> {
  const [json, own] = parseGltf(bytes, binary);
  checkParts(json.nodes?.length ?? 0);
  const buffers = new Buffers(json, url, files, own);
  const textures = new Textures(json, buffers, files);
  const materials = (json.materials ?? []).map((source, index) =>
    namedMaterial(source, source.name || `${index}`, textures),
  );
  const plain = namedMaterial({}, '', textures);
  const load = (indices: (number | undefined)[]): Promise<unknown> =>
    Promise.all(
      [...new Set(indices)].map(
        async (index) => index === undefined || textures.load(item(json.materials, index, 'material')),
      ),
    );
  const primitives = (json.meshes ?? []).flatMap((mesh) => mesh.primitives);
  await Promise.all([buffers.load(), load(primitives.map(({ material }) => material))]);

  /** For each variant, the materials that it uses. */
  const used: number[][] = [];
  const materialsOf = (source: GLTF.IMeshPrimitive): Pick<Primitive, 'material' | 'variants'> => {
    const variants: NamedMaterial[] = [];
    const { mappings = [] } =
      extensionOf<{ mappings?: { material: number; variants: number[] }[] }>(source, VARIANTS) ?? {};
    for (const mapping of mappings)
      for (const variant of mapping.variants) {
        variants[variant] = item(materials, mapping.material, 'material');
        (used[variant] ??= []).push(mapping.material);
      }
    return { material: materials[source.material!] ?? plain, variants };
  };
  const tree = new Tree(json, buffers, materialsOf);
  const { variants = [] } = extensionOf<{ variants?: { name?: string }[] }>(json, VARIANTS) ?? {};
  return {
    parts: tree.parts,
    clips: readClips(json, buffers, tree, materials),
    materials,
    variants: variants.map(({ name }, i) => ({ name: name || `${i}`, load: () => load(used[i] ?? []) })),
    ignored: ignoredExtensions(json),
  };
}
