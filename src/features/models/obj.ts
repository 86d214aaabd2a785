import type { TextureSource } from '../../core/scene/texture-source.js';
import { loadError } from '../../core/dom/fetch.js';
import type { Material } from '../materials/types.js';
import { nameOf, resolvePath, type Files } from './files.js';
import { parseMtl, type MapName, type Mtl, type MtlMap } from './mtl.js';
import { objGeometries } from './obj-geometry.js';
import { isObj, parseObj } from './obj-parse.js';
import { decodeText } from './statements.js';
import { restPose, type ModelData } from './types.js';

/** Paths are written for a file system. One from the root of the author's disk is looked for beside the file. */
function locate(path: string, base: string): string {
  path = path.replace(/^"|"$/g, '').replaceAll('\\', '/');
  if (/^([a-z]:)?\//i.test(path)) path = path.slice(path.lastIndexOf('/') + 1);
  if (!/^https?:/.test(path)) path = path.replace(/[%#?:]/g, encodeURIComponent);
  return resolvePath(path, base);
}

function materialOf({ color, emissive, maps, opacity, transparency = 0, ...finish }: Mtl): Material {
  const alpha = opacity ?? 1 - transparency;
  const { shininess = 30, metalness = 0 } = finish;
  return {
    color: color || alpha < 1 ? [...(color ?? [1, 1, 1]), alpha] : undefined,
    emissive: maps.emissive && !emissive?.some(Boolean) ? [1, 1, 1] : (emissive ?? [0, 0, 0]),
    // The roughness whose highlight is as wide as that of Blinn and Phong's exponent.
    roughness: finish.roughness ?? (2 / (Math.max(0, shininess) + 2)) ** 0.25,
    metalness,
    alphaMode: alpha < 1 || maps.alpha ? 'BLEND' : 'OPAQUE',
  };
}

export async function readObj(url: string, bytes: Uint8Array, files: Files): Promise<ModelData> {
  const text = decodeText(bytes);
  if (!isObj(text)) throw new Error('it is not a glTF or OBJ model');
  const obj = parseObj(text);
  const described = new Map<string, Mtl>();
  /** The URL of the file that each material came from. */
  const homes = new Map<Mtl, string>();
  const readLibrary = async (name: string): Promise<void> => {
    const home = locate(name, url);
    const text = decodeText(await files.fetch(home));
    try {
      parseMtl(text, described);
    } catch (error) {
      throw loadError(nameOf(home), (error as Error).message);
    } finally {
      for (const mtl of described.values()) if (!homes.has(mtl)) homes.set(mtl, home);
    }
  };
  for (const name of new Set(obj.libraries)) if (name) await readLibrary(name).catch(files.forgive);

  const pictures = new Map<string, Promise<TextureSource | undefined>>();
  const addMap = async (material: Material, name: MapName, map: MtlMap, home: string): Promise<void> => {
    const source = locate(map.path, home);
    const blended = name === 'base' && material.alphaMode === 'BLEND';
    const key = +blended + source;
    if (!pictures.has(key))
      pictures.set(
        key,
        files.fetch(source).then((image) => files.decode(image, nameOf(source), blended, true)),
      );
    const picture = await pictures.get(key);
    const wrap = map.clamp ? 'clamp' : 'repeat';
    const sampling = {
      wrapS: wrap,
      wrapT: wrap,
      minFilter: 'linear-mipmap-linear',
      raw: true,
      straight: !blended,
    } as const;
    const transform = [map.scale[0], 0, 0, map.scale[1], map.offset[0], map.offset[1]];
    if (picture) material[`${name}Map`] = { source: picture, sampling, transform };
  };
  const materials = await Promise.all(
    obj.groups.map(async ({ material: name }) => {
      const mtl = described.get(name) ?? { maps: {} };
      const material = materialOf(mtl);
      const { base, alpha } = mtl.maps;
      // The colour's own picture, named again, stands for its alpha channel.
      const maps = Object.entries(mtl.maps).filter(([, map]) => map !== alpha || map.path !== base?.path);
      await Promise.all(
        maps.map(([role, map]) =>
          addMap(material, role as MapName, map, homes.get(mtl)!).catch(files.forgive),
        ),
      );
      return { name, pose: {}, read: () => material };
    }),
  );
  const primitives = objGeometries(obj).map((geometry, index) => ({ geometry, material: materials[index] }));
  return {
    parts: [{ parent: -1, pose: restPose(), primitives }],
    clips: [],
    materials,
    variants: [],
    ignored: [],
  };
}
