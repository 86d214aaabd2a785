// What the renderer asks of an author's shaders. Each has an answer for a stage that is built in.
import type { ProgramSource, ShaderCode } from '../scene/material-overrides.js';
import type { SceneNode } from '../scene/node.js';
import type { Texture } from '../scene/texture-source.js';
import { authoredShaders, type ShaderOutline, type ShaderStage } from './hooks.js';
import type { ResolvedMaterial } from './material.js';
import { roleOf } from './roles.js';

export type AuthoredStages = Pick<ProgramSource, ShaderStage>;

export const STAGES = ['vertex', 'fragment'] as const;

export const outlineOf = (text: ShaderCode | undefined, stage: ShaderStage): ShaderOutline | undefined =>
  text && authoredShaders.value!.inspect(text, stage);

/** The name that the author gave to what a compiled program calls this. */
export const writtenName = (name: string): string => authoredShaders.value?.authorName(name) ?? name;

export const isOwnName = (name: string): boolean => name.startsWith('gle_');

export const samplersOf = (text: ShaderCode | undefined, stage: ShaderStage): string[] =>
  outlineOf(text, stage)?.uniforms.flatMap(({ name, type }) => (type.includes('sampler') ? name : [])) ?? [];

/** In the order declared. */
export const declaredSamplers = (program: AuthoredStages): string[] => [
  ...new Set(STAGES.flatMap((stage) => samplersOf(program[stage], stage))),
];

/** Whether an author's vertex shader has a colour among its outputs. */
export const passesColor = (vertex: ShaderCode | undefined): boolean =>
  !!outlineOf(vertex, 'vertex')?.varyings.some(({ name }) => roleOf(name) === 'color');

/** The textures of a draw, by the name of the sampler that reads each. `active` has an entry for each array element. */
export function texturesBySampler(
  node: SceneNode,
  { textures, maps }: ResolvedMaterial,
  declared: readonly string[],
  active: readonly string[],
): Map<string, Texture> {
  const assigned =
    authoredShaders.value?.assignTextures(node, textures, declared, active) ?? new Map<string, Texture>();
  maps.forEach((texture, index) => assigned.set(`gle_map${index}`, texture));
  return assigned;
}
