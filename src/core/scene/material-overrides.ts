import type { SceneNode } from './node.js';
import type { Texture } from './texture-source.js';
import type { GlslType, ShaderChunk, UniformProvider } from './shader-chunk.js';
import type { Owner, Signal } from './types.js';

/** A line of a shader as its author sees it. */
export interface SourceLine {
  file?: string;
  line: number;
  text: string;
}

/** Shader code that remembers where each of its lines came from. */
export interface ShaderCode {
  readonly code: string;
  /** One entry for each line of `code`; undefined for lines that the library added. */
  readonly lines: readonly (SourceLine | undefined)[];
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
  /** Gives the numbers instead, for a matrix from the shape's own space to some camera's clip space. */
  toClip?: UniformProvider;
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

/** The first defined result among the material overrides that apply to a node, nearest first. */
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
