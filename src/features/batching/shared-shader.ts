// Many small shapes with one fragment shader of the author's can share a draw call too. The uniforms in which they
// differ go into a column of the instance data, and reach the shader as flat varyings of the same names.
import { outlineOf } from '../../core/render/authored.js';
import { authoredShaders, type Declaration } from '../../core/render/hooks.js';
import type { ResolvedMaterial } from '../../core/render/material.js';
import { attributeFor, roleOf } from '../../core/render/roles.js';
import type { InstanceColumn } from '../../core/scene/instance-data.js';
import { anyCase, type ShaderCode, type UniformValue } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { GlslType, ShaderChunk } from '../../core/scene/shader-chunk.js';
import { idOf } from '../../core/scene/types.js';

/** One texel for each uniform. */
const OWN_UNIFORMS_COLUMN: InstanceColumn = { name: 'ownUniforms', texels: 4 };

const TYPES: Record<string, GlslType | undefined> = Object.fromEntries(
  ['float', 'vec2', 'vec3', 'vec4'].map((name, i) => [
    name,
    { name, kind: 'float', rows: i + 1, columns: 1, length: 1 },
  ]),
);

export interface SharedShader {
  /** The same for shapes that can share. */
  key: string;
  /** Makes the batch's material from that of one of its shapes. It has no program if the text does not allow that. */
  convert(material: ResolvedMaterial): ResolvedMaterial;
}

const shareable = new WeakMap<ShaderCode, boolean>();

/** Whether all that a shader reads is either the same for all shapes or set by the author. */
function canShare(fragment: ShaderCode): boolean {
  if (!shareable.has(fragment)) {
    const { uniforms, varyings } = outlineOf(fragment, 'fragment')!;
    const plain = ({ name, type }: Declaration): boolean =>
      /^([biu]?vec\d|float|u?int|bool)$/.test(type) && !authoredShaders.value!.dependsOnShape(name);
    // A batch has positions only relative to the view, and a uniform block hides its members' names.
    const unfit =
      varyings.some(({ name }) => roleOf(name) === 'position') || /\buniform\s+\w+\s*\{/.test(fragment.code);
    shareable.set(fragment, !unfit && uniforms.every(plain));
  }
  return shareable.get(fragment)!;
}

function ownValue({ overrides }: SceneNode, name: string): UniformValue | undefined {
  return overrides?.uniforms?.get(name) ?? overrides?.uniforms?.get(anyCase(name));
}

/** Hands some uniforms from the instance data to the fragment stage. */
function ownUniformsChunk(uniforms: Declaration[]): ShaderChunk {
  const names = uniforms.map(({ name }) => authoredShaders.value!.upgradedName(name));
  const assignments = uniforms.map(
    ({ type }, texel) => `${names[texel]} = ${type}(gle_ownUniforms(${texel}));`,
  );
  const values = new Float64Array(4 * OWN_UNIFORMS_COLUMN.texels);
  const read = (node: SceneNode): Float64Array => {
    values.fill(0);
    uniforms.forEach(({ name, type }, texel) =>
      values.set(ownValue(node, name)?.numbers(TYPES[type]!, '') ?? [], 4 * texel),
    );
    return values;
  };
  return {
    varyings: uniforms.map(({ type }, texel) => `flat ${type} ${names[texel]}`),
    instanceValues: { column: OWN_UNIFORMS_COLUMN, read },
    // In a function of its own, where no local variable can hide the author's names.
    vertexHeader: `void gle_passOwn() { ${assignments.join(' ')} }`,
    vertexEnd: 'gle_passOwn();',
  };
}

/** Returns undefined if the shape must be drawn on its own. */
export function shareShader(node: SceneNode, fragment: ShaderCode): SharedShader | undefined {
  const { uniforms, varyings } = outlineOf(fragment, 'fragment')!;
  // A batch has only the attributes that built-in shaders read.
  if (!canShare(fragment) || varyings.some(({ name }) => attributeFor(name, node.shape!.geometry!)))
    return undefined;
  const own = uniforms.filter(({ name, type }) => TYPES[type] && ownValue(node, name));
  if (own.length !== (node.overrides?.uniforms?.size ?? 0) || own.length > OWN_UNIFORMS_COLUMN.texels)
    return undefined;
  const names = own.map(({ name }) => name);
  // What they inherit is the same if they inherit it from the same place.
  const ancestor = node.inheritsFrom!;
  return {
    key: [idOf(fragment), idOf(ancestor), ancestor.revision, ...names].join(),
    convert(material) {
      if (!own.length) return material;
      const rest = authoredShaders.value!.withoutUniforms(fragment, names);
      const chunks = [ownUniformsChunk(own), ...material.chunks];
      return { ...material, chunks, program: rest && { fragment: rest, chunks } };
    },
  };
}
