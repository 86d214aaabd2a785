import type { Geometry } from '../scene/geometry.js';
import type { ProgramSource } from '../scene/material-overrides.js';
import { outlineOf } from './authored.js';
import type { ResolvedMaterial } from './material.js';
import { attributeFor } from './roles.js';

/** What the built-in shaders depend on, apart from the chunks and the author's stage. */
export interface ProgramOptions {
  /** Takes each shape's matrix and colour from the instance data. */
  batched: boolean;
  /** How many textures there are. */
  maps: number;
  /** Each vertex names one of the textures, rather than all being multiplied. */
  mapPerVertex: boolean;
  premultipliedMaps: boolean;
  /** Clear texels must not hide what is behind them. */
  alphaTest: boolean;
  colors: boolean;
  uv: boolean;
  normals: boolean;
  points: boolean;
  /** Attributes that are the same for all vertices. */
  constants: string[];
  /** The varyings of an author's fragment shader that the geometry has attributes for. */
  forwarded: string[];
}

export function programOptions(
  { vertex, fragment }: ProgramSource,
  material: ResolvedMaterial,
  geometry: Geometry,
  batch: 'merged' | 'instanced' | undefined,
): ProgramOptions {
  const { attributes } = geometry;
  const { blend, depthWrite } = material.state;
  const maps = fragment ? 0 : material.maps.length;
  const blendsMaps = maps > 0 && blend !== 'none';
  const varyings = (vertex ? undefined : outlineOf(fragment, 'fragment')?.varyings) ?? [];
  return {
    batched: !!batch,
    maps,
    mapPerVertex: maps > 0 && batch === 'merged',
    premultipliedMaps: blendsMaps && !material.maps.some(({ sampling }) => sampling.straight),
    alphaTest: blendsMaps && depthWrite,
    colors: !!attributes.color,
    uv: !!attributes.uv,
    normals: !!attributes.normal,
    points: geometry.mode === 'points' || !!geometry.pointSprites,
    constants: Object.keys(attributes).filter((name) => attributes[name] && !attributes[name].data),
    forwarded: varyings.map(({ name }) => name).filter((name) => attributeFor(name, geometry)),
  };
}
