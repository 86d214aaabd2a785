import type { Geometry } from './geometry.js';
import type { SceneNode } from './node.js';
import type { PassPortal } from '../../features/passes/portal.js';
import type { Texture } from './texture-source.js';
import type { ShaderChunk } from './shader-chunk.js';
import type { ProgramSource } from './material-overrides.js';
import type { Rgba } from './types.js';

export const BLENDS = ['normal', 'premultiplied', 'add', 'multiply', 'none'] as const;
export type Blend = (typeof BLENDS)[number];
export type Cull = 'none' | 'back' | 'front';

/** A shape's shaders and textures, once inheritance is settled. */
export interface MaterialDraft extends ProgramSource {
  /** In document order. */
  textures: readonly Texture[];
  /** Replaces the usual default. */
  blend?: Blend;
  /** Makes the pass around it float by default, with texels that keep their place through a resize. */
  storesData?: boolean;
}

const NO_PARTS: readonly ShaderChunk[] = [];

/** What to draw at a node. Several nodes may share one. */
export class Shape {
  // Announced by the node's `repaint`.
  color: Rgba | null = null;
  opacity = 1;
  /** Eight numbers for the layer's shading, such as roughness. */
  surface: number[] | null = null;

  // Announced by the node's `restructure`.
  geometry: Geometry | null = null;
  /** A shape with parts gets a draw call of its own. */
  chunks = NO_PARTS;
  blend: Blend | undefined = undefined;
  cull: Cull = 'none';
  /** Whether `cull` swaps sides under a transform that mirrors. Only for a shape with parts. */
  cullsByOutside = false;
  depthTest: boolean | undefined = undefined;
  depthWrite: boolean | undefined = undefined;
  polygonOffset: readonly number[] | undefined = undefined;
  /** Opts out of the layer's shading. */
  unlit = false;
  /** Whether a part lets the background through. */
  translucent = false;
  /** Whether a part fades its edges, so that it is blended even while it hides what is behind it. */
  softEdges = false;
  /** Paints each pixel at most once, so that translucent overlaps do not darken. */
  paintsOnce = false;
  /** Whether `dress` may turn `paintsOnce` on, which is too late to ask for a stencil buffer. */
  mayPaintOnce = false;
  /** Covers the whole target, whatever the camera. */
  fullscreen = false;
  inheritsVertexShader = true;
  /** Whether textures clamp by default under built-in shaders. */
  clampsTextures = false;
  portal: PassPortal | null = null;
  /** Has the last word on the shaders and textures. It may throw, to refuse them. */
  onBeforeCompile: ((draft: MaterialDraft, node: SceneNode) => void) | null = null;
}

const GREY: Rgba = [0.5, 0.5, 0.5, 1];
const WHITE: Rgba = [1, 1, 1, 1];

export function colorOf(node: SceneNode): Readonly<Rgba> {
  node.settle();
  return node.shape!.color ?? (node.whiteByDefault ? WHITE : GREY);
}
