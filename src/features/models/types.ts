import type { Geometry } from '../../core/scene/geometry.js';
import type { Matrix } from '../../core/scene/matrix.js';
import type { LightType } from '../lighting/light.js';
import type { Material } from '../materials/types.js';

// What each format is read into. It never changes, so all the tags that show one file share it.

/** Values by their glTF names or paths. An empty one is left to its default. */
export type Pose = Record<string, number[]>;

/** Something that an animation can change. */
export interface Target {
  /** How it rests. */
  pose: Pose;
}

export interface NamedMaterial extends Target {
  name: string;
  read(pose: Pose): Material;
}

export interface Primitive {
  geometry: Geometry;
  material: NamedMaterial;
  /** By a variant's number, the material that it has instead, if any. */
  variants?: NamedMaterial[];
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

/** One node of the file's tree. Its pose has what `restPose` has, and the values of its light. */
export interface Part extends Target {
  /** Its own, or else that of its nearest ancestor with one. */
  name?: string;
  /** An earlier place in the list of parts, or -1. */
  parent: number;
  primitives: Primitive[];
  skin?: Skin;
  light?: LightType;
}

export interface Channel {
  target: Target;
  path: string;
  interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE';
  times: Float32Array;
  values: Float32Array;
  /** How many numbers make one value. */
  size: number;
}

export interface Clip {
  name: string;
  duration: number;
  channels: Channel[];
}

export interface ModelData {
  parts: Part[];
  clips: Clip[];
  materials: NamedMaterial[];
  /** `load` fetches and decodes a variant's pictures. */
  variants: { name: string; load(): Promise<unknown> }[];
  /** The extensions that would change its look, and that are not supported. */
  ignored: string[];
}

export const restPose = (): Pose => ({
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  weights: [],
  visible: [1],
});
