import { upgradedName } from '../glsl/adapt.js';
import { inspectShader, type Declaration } from '../glsl/inspect.js';
import { withoutUniforms } from '../glsl/rename-uniforms.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { DrawContext, GlslType, ShaderChunk } from '../../core/scene/shader-chunk.js';
import {
  anyCase,
  type UniformValue,
  type ShaderCode,
  type ProgramSource,
} from '../../core/scene/material-overrides.js';
import { idOf } from '../../core/scene/types.js';
import { OWN_UNIFORM_TEXELS } from '../../core/scene/instance-data.js';
import { dependsOnShape } from '../glsl/built-in-uniforms.js';
import type { ResolvedMaterial } from '../../core/render/material.js';
import { attributeFor, roleOf } from '../../core/render/roles.js';

// Many small shapes with one fragment shader of the author's can share a draw call too: the uniforms in which
// they differ go into a table, and reach the shader as flat varyings of the same names.

/** Below this, the calls saved are not worth a second program. */
export const MIN_SHARING_SHAPES = 32;

const TYPES: Record<string, GlslType | undefined> = Object.fromEntries(
  ['float', 'vec2', 'vec3', 'vec4'].map((name, i) => [
    name,
    { name, kind: 'float', rows: i + 1, columns: 1, length: 1 },
  ]),
);

/** What a shape brings to such a batch. */
export interface Sharing {
  /** The same for shapes that can share. */
  key: string;
  /** The uniforms that it sets itself, with their values. */
  own: (Declaration & { given: UniformValue })[];
}

const shareable = new WeakMap<ShaderCode, boolean>();

/** Whether all that a shader reads is either the same for all shapes or set by the author. */
function canShare(fragment: ShaderCode): boolean {
  if (!shareable.has(fragment)) {
    const { uniforms, varyings } = inspectShader(fragment, 'fragment');
    const plain = ({ name, type }: Declaration): boolean =>
      /^([biu]?vec\d|float|u?int|bool)$/.test(type) && !dependsOnShape(name);
    // A batch has positions only relative to the view, and a uniform block hides its members' names.
    const unfit =
      varyings.some(({ name }) => roleOf(name) === 'position') || /\buniform\s+\w+\s*\{/.test(fragment.code);
    shareable.set(fragment, !unfit && uniforms.every(plain));
  }
  return shareable.get(fragment)!;
}

export function sharingOf(node: SceneNode, { program, finish }: ResolvedMaterial): Sharing | undefined {
  const fragment = program?.fragment;
  if (!fragment || program.vertex || program.chunks.length || finish.length || !canShare(fragment))
    return undefined;
  // A batch has only the attributes that built-in shaders read.
  if (
    inspectShader(fragment, 'fragment').varyings.some(({ name }) => attributeFor(name, node.shape!.geometry!))
  )
    return undefined;
  const givens = node.overrides?.uniforms;
  const own = inspectShader(fragment, 'fragment').uniforms.flatMap((uniform) => {
    const given = givens?.get(uniform.name) ?? givens?.get(anyCase(uniform.name));
    return given && TYPES[uniform.type] ? { ...uniform, given } : [];
  });
  if (own.length !== (givens?.size ?? 0) || own.length > OWN_UNIFORM_TEXELS) return undefined;
  // What they inherit is the same if they inherit it from the same place.
  const ancestor = node.inheritsFrom!;
  return {
    key: [idOf(fragment), idOf(ancestor), ancestor.revision, ...own.map(({ name }) => name)].join(),
    own,
  };
}

export interface Sharer {
  readonly node: SceneNode;
  readonly sharing: Sharing | undefined;
}

/** The stages for a batch, given a way to ask for its current shapes. Missing if the text does not allow it. */
export function sharedProgram(
  fragment: ShaderCode,
  { own }: Sharing,
  members: () => readonly Sharer[],
): ProgramSource | undefined {
  if (!own.length) return { fragment, chunks: [] };
  let written: { members: readonly Sharer[]; touches: number } | undefined;
  const provideTable = ({ graph: { instances, touches } }: DrawContext): Texture => {
    if (written?.members !== members() || written.touches !== touches) {
      written = { members: members(), touches };
      for (const { node, sharing } of written.members) {
        sharing!.own.forEach(({ given, type }, texel) =>
          instances.writeOwn(node.row, texel, given.numbers(TYPES[type]!, '')),
        );
      }
    }
    return instances.ownUniforms.texture;
  };
  const passes = own.map(
    ({ name, type }, texel) =>
      `${upgradedName(name)} = ${type}(gle_fetch(gle_own, ${OWN_UNIFORM_TEXELS}, ${texel}));`,
  );
  const chunk: ShaderChunk = {
    modern: true,
    varyings: own.map(({ name, type }) => `flat ${type} ${upgradedName(name)}`),
    // In a function of its own, where no local variable can hide the author's names.
    vertexHeader: `uniform sampler2D gle_own;\nvoid gle_passOwn() { ${passes.join(' ')} }`,
    vertexEnd: 'gle_passOwn();',
    uniforms: { gle_own: provideTable },
  };
  const rest = withoutUniforms(
    fragment,
    own.map(({ name }) => name),
  );
  return rest && { fragment: rest, chunks: [chunk] };
}
