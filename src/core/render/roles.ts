import { nameKeys } from './names.js';
import type { Attribute, Geometry, Role } from '../scene/geometry.js';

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

/** The attribute that an author's varying takes when there is no vertex shader: `value`, or `a_value` for `v_value`. */
export function attributeFor(varying: string, { attributes }: Geometry): Attribute | undefined {
  const role = roleOf(varying);
  // The built-in stage works these out.
  if (role && role !== 'pointSize') return undefined;
  const keys = nameKeys(varying);
  const alike = (name: string): boolean => nameKeys(name).some((key) => keys.includes(key));
  return attributes[Object.hasOwn(attributes, varying) ? varying : Object.keys(attributes).find(alike)!];
}
