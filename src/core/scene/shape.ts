import type { StateChange } from '../gl/state.js';
import type { Geometry } from './geometry.js';
import type { ProgramSource } from './material-overrides.js';
import type { SceneNode } from './node.js';
import type { ShaderChunk } from './shader-chunk.js';
import type { Texture, Wrap } from './texture-source.js';

export const BLENDS = ['normal', 'premultiplied', 'add', 'multiply', 'none'] as const;
export type Blend = (typeof BLENDS)[number];
export type Cull = 'none' | 'back' | 'front';

/** The fixed-function state that a shape asks for. What is left out depends on its material and the camera. */
export interface StateDescriptor {
  blend?: Blend;
  cull?: Cull;
  depthTest?: boolean;
  depthWrite?: boolean;
  polygonOffset?: readonly number[];
}

/** How a shape answers to light. What is left out takes the lighting's default. */
export interface SurfaceDescriptor {
  unlit?: boolean;
  roughness?: number;
  metalness?: number;
  /** In sRGB. */
  emissive?: readonly number[];
  emissiveIntensity?: number;
  transmission?: number;
  ior?: number;
  clearcoat?: number;
  sheen?: number;
  iridescence?: number;
  anisotropy?: number;
  normalMap?: Texture;
}

/** A shape's material after inheritance, which hooks may change before it is compiled. Replace its arrays to change them. */
export interface MaterialDraft extends ProgramSource {
  /** In document order. */
  textures: readonly Texture[];
  /** Replaces the usual default. */
  blend?: Blend;
  /** The default for the textures that the built-in fragment shader samples, under the built-in vertex shader. */
  wrap?: Wrap;
  /** State beyond the descriptor's, such as stencil use. */
  stateChanges: readonly StateChange[];
  /** Makes the pass around it float by default, with texels that keep their place through a resize. */
  storesData?: boolean;
  /** Has its pass drawn in half floats, so that light above 1 is kept. */
  halfFloat?: boolean;
  /** Anything else that shapes must have in common to share a draw call. */
  batchKey: string;
}

/** It may throw, to refuse the material. */
export type MaterialHook = (draft: MaterialDraft, node: SceneNode) => void;

/** The same for all the shapes of a pass. `authored` tells whether the shape has an author's fragment shader. */
export type PassMaterialHook = (draft: MaterialDraft, node: SceneNode, authored: boolean) => void;

const NO_CHUNKS: readonly ShaderChunk[] = [];
const NOTHING_SET = {};

/** What to draw at a node. Several nodes may share one. After changing it, call the node's `restructure`. */
export class Shape {
  geometry: Geometry | null = null;
  chunks = NO_CHUNKS;
  state: Readonly<StateDescriptor> = NOTHING_SET;
  surface: Readonly<SurfaceDescriptor> = NOTHING_SET;
  /** Where its chunks let the background through. With `edges`, it is blended but still hides what is behind it. */
  transparency: 'none' | 'edges' | 'anywhere' = 'none';
  /** Whether a hook may give it stencil state, which would be too late to ask for a stencil buffer. */
  usesStencil = false;
  /** False if its triangles only stand for lines or points, which WebGL never culls. */
  hasFaces = true;
  /** Covers the whole target, whatever the camera. */
  fullscreen = false;
  inheritsVertexShader = true;
  onBeforeCompile: MaterialHook | null = null;
}
