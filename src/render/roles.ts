import { nameKeys } from '../glsl/names.js';
import type { Role } from '../scene/geometry.js';

/** A look-up by any spelling of the names in each key, which are separated by spaces. */
export function byAnyName<T>(entries: Record<string, T>): (name: string) => T | undefined {
  const table = new Map<string, T>();
  for (const names in entries)
    for (const name of names.split(' ')) table.set(name.toLowerCase(), entries[names]);
  return (name) => table.get(nameKeys(name).find((key) => table.has(key))!);
}

/** What an attribute or varying stands for, going by its name. */
export const roleOf = byAnyName<Role>({
  'position pos vertexPosition': 'position',
  'color vertexColor': 'color',
  'uv texCoord textCoord textureCoord': 'uv',
  'normal vertexNormal': 'normal',
  pointSize: 'pointSize',
});
