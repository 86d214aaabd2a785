import type { SceneNode } from './node.js';
import type { Texture } from './texture-source.js';
import type { GlslType, ShaderChunk } from './shader-chunk.js';
import type { Owner, Signal } from './types.js';

/** Shader code with the origin of each line, as the `glsl` layer makes it. */
export interface ShaderCode {
  readonly code: string;
  readonly lines: readonly ({ file?: string; line: number; text: string } | undefined)[];
}

/** One edit of an author's shader. The text is missing while it loads, and if it could not be read. */
export interface ShaderSource {
  readonly text?: ShaderCode;
  readonly owner: Owner;
}

/** All that decides a shape's program. A stage that is left out is built in. */
export interface ProgramSource {
  vertex?: ShaderCode;
  fragment?: ShaderCode;
  chunks: readonly ShaderChunk[];
}

/** An author's value for a uniform. What it means depends on the type that each shader declares. */
export interface UniformValue extends Signal {
  /** `path` leads into a struct or array, as in `[1].color`. */
  numbers(type: GlslType, path: string): ArrayLike<number> | undefined;
  texture(path: string): Texture | undefined;
}

/** What a node gives its own shape or, if it has none, the shapes inside it. */
export interface MaterialOverrides {
  vertex?: ShaderSource;
  fragment?: ShaderSource;
  common?: ShaderSource;
  /** By exact name, or by `anyCase(name)`. */
  uniforms?: ReadonlyMap<string, UniformValue>;
  textures?: readonly Texture[];
}

export const anyCase = (name: string): string => '~' + name.toLowerCase();

/** The first answer from the styles that reach a node, nearest first. */
export function inherit<T>(
  node: SceneNode,
  crossesPasses: boolean,
  read: (overrides: MaterialOverrides, holder: SceneNode) => T | undefined,
): T | undefined {
  for (let holder: SceneNode | null = node; holder; holder = holder.inheritsFrom) {
    const found = holder.overrides ? read(holder.overrides, holder) : undefined;
    if (found !== undefined || (holder.childPass && !holder.childPass.inherits && !crossesPasses))
      return found;
  }
  return undefined;
}
