import type { Geometry } from '../../core/scene/geometry.js';
import type { Matrix } from '../../core/scene/matrix.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { Rgba, Vec3 } from '../../core/scene/types.js';

// What each format is read into. It never changes, so all the tags that show one file share it.

export interface MaterialMap {
  texture: Texture;
  /** Which set of uv it reads, from 0. */
  set: number;
  /** A 3×2 matrix for the uv, by columns. */
  transform: number[];
}

export type MapName = 'base' | 'metalRough' | 'normal' | 'occlusion' | 'emissive' | 'alpha';

/** glTF's material. Its colours are sRGB. */
export interface Material {
  /** Missing where the file has none, so that the tag's default applies. */
  color?: Rgba;
  emissive: Vec3;
  roughness: number;
  metalness: number;
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  alphaCutoff?: number;
  normalScale?: number;
  occlusionStrength?: number;
  singleSided?: boolean;
  unlit?: boolean;
  maps: Partial<Record<MapName, MaterialMap>>;
}

export interface Primitive {
  geometry: Geometry;
  material: Material;
  /** Whether its vertex colours are linear, rather than sRGB. */
  linearColors?: boolean;
  /** For each morph target, what it adds to the vertices. */
  targets?: { position?: Float32Array; normal?: Float32Array }[];
}

export interface Skin {
  /** Places in the list of parts. */
  joints: number[];
  inverseBinds: Matrix[];
}

export type Pose = Record<'translation' | 'rotation' | 'scale' | 'weights', number[]>;

/** One node of the file's tree. */
export interface Part {
  /** An earlier place in the list of parts, or -1. */
  parent: number;
  pose: Pose;
  primitives: Primitive[];
  skin?: Skin;
}

export interface Channel {
  part: number;
  path: keyof Pose;
  interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE';
  times: Float32Array;
  values: Float32Array;
}

export interface Clip {
  name: string;
  duration: number;
  channels: Channel[];
}

export interface ModelData {
  parts: Part[];
  clips: Clip[];
}

export const restPose = (): Pose => ({
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  weights: [],
});
