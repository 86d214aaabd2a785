import type { Vec3 } from '../../core/scene/types.js';
import { numbersOf, statementsOf, type Statement } from './statements.js';

export type MapName = 'base' | 'emissive' | 'alpha';

export interface MtlMap {
  path: string;
  scale: number[];
  offset: number[];
  clamp: boolean;
}

export interface Mtl {
  color?: Vec3;
  emissive?: Vec3;
  /** From `d` and from `Tr`. Where a file has both, exporters agree only on the first. */
  opacity?: number;
  transparency?: number;
  roughness?: number;
  shininess?: number;
  metalness?: number;
  maps: Partial<Record<MapName, MtlMap>>;
}

const NUMBERS = new Map([
  ['d', 'opacity'],
  ['tr', 'transparency'],
  ['pr', 'roughness'],
  ['ns', 'shininess'],
  ['pm', 'metalness'],
] as const) as Map<string, Exclude<keyof Mtl, 'color' | 'emissive' | 'maps'>>;
const MAPS = new Map<string, MapName>([
  ['map_kd', 'base'],
  ['map_ke', 'emissive'],
  ['map_d', 'alpha'],
]);

/** Options come first, and the path, which may have spaces, is what is left. */
function readMap({ rest }: Statement): MtlMap {
  const map: MtlMap = { path: rest, scale: [1, 1], offset: [0, 0], clamp: false };
  const option = /-(\w+)\s+(\S+(?:\s+[-+.\d]+(?=\s)){0,2})\s+/y;
  for (let found; (found = option.exec(rest));) {
    const [, name, value] = found;
    const numbers = value.split(/\s+/).map(Number).filter(Number.isFinite);
    if (name === 's') Object.assign(map.scale, numbers);
    else if (name === 'o') Object.assign(map.offset, numbers);
    else if (name === 'clamp') map.clamp = value === 'on';
    map.path = rest.slice(option.lastIndex);
  }
  return map;
}

/** Adds a file's materials to those known, by name. */
export function parseMtl(text: string, materials: Map<string, Mtl>): void {
  let material: Mtl = { maps: {} };
  for (const statement of statementsOf(text)) {
    const { keyword, rest } = statement;
    if (keyword === 'newmtl') materials.set(rest, (material = { maps: {} }));
    else if (MAPS.has(keyword) && rest) material.maps[MAPS.get(keyword)!] = readMap(statement);
    // Forms that only ray tracers read.
    else if (/^(spectral|xyz|-halo)/.test(rest)) continue;
    else if (NUMBERS.has(keyword)) [material[NUMBERS.get(keyword)!]] = numbersOf(statement, 1);
    else if (keyword === 'kd' || keyword === 'ke') {
      const [red, green = red, blue = green] = numbersOf(statement, 1);
      material[keyword === 'kd' ? 'color' : 'emissive'] = [red, green, blue];
    }
  }
}
