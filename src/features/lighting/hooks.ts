// The places where the parts of lighting that load on demand plug in.
import { Hook } from '../../core/hook.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import type { NodeComponent, SceneNode } from '../../core/scene/node.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';

/** Declarations for the fragment shader, and the values of their uniforms. */
export interface Declarations {
  header: string;
  uniforms: Record<string, UniformProvider>;
}

/** A component that lights its pass from all round. */
export interface Environment extends NodeComponent {
  /**
   * Defines `gle_skyIrradiance(normal)` and `gle_skyRadiance(direction, roughness)`, with at most two samplers.
   * Missing while there is nothing to light with. Replace the object to change it.
   */
  sky: Declarations | undefined;
}

/** The shadow maps of one pass. Its header defines `gle_reach0(l)` and so on: the share of each light that arrives. */
export interface ShadowMaps extends Declarations {
  draw(renderer: PassRenderer, lights: readonly SceneNode[]): void;
}

/** Takes whether each of the lights that cast shadows is a point light. */
export const shadows = new Hook<(points: readonly boolean[]) => ShadowMaps>('shadows');

/** What a material adds to the plain shading. `shading.ts` shows where each piece of code runs. */
export interface Terms extends Declarations {
  batchable: boolean;
  varyings: string[];
  vertexHeader: string;
  vertexEnd: string;
  /** May change the base colour, normal, roughness, metalness, emission and the reflectance of the non-metal. */
  inputs: string;
  /** May change what is derived from those. */
  setup: string;
  /** Runs for each light. */
  direct: string;
  /** May change the light that is gathered from the surroundings. */
  indirect: string;
  /** Runs once all light has been added. */
  finish: string;
  /** Runs once the colour is ready for display. */
  output: string;
}

export interface Materials {
  /** Gives one object for all shapes with the same code. `samplers` is how many the lights take. */
  termsOf(draft: MaterialDraft, node: SceneNode, samplers: number): Terms | undefined;
  /** Draws what shows through the pass's glass, if it has any. */
  drawBackdrop(renderer: PassRenderer): void;
}

export const materials = new Hook<Materials>('materials');
