// How a shader reads a material's maps.
import { mat4 } from 'gl-matrix';
import type { SceneNode } from '../../core/scene/node.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import type { SurfaceDescriptor } from '../../core/scene/shape.js';
import { idOf } from '../../core/scene/types.js';
import type { Terms } from '../lighting/hooks.js';
import { fieldsOf, type MaterialMap } from './types.js';

export const UNMOVED = [1, 0, 0, 1, 0, 0];

/** The vertex shader's input for a set of uv. Sets past the second keep their glTF names. */
export const uvInput = (set = 0): string => ['gle_uv', 'gle_uv1'][set] ?? `gle_TEXCOORD_${set}`;

/** Several chunks may ask for one set, and the built-in vertex shader has the first already. */
export const declareUv = (set = 0): string => /* glsl */ `
#if !defined(GLE_UV${set}) ${set ? '' : '&& defined(GLE_USER_VERTEX)'}
#define GLE_UV${set}
in vec2 ${uvInput(set)};
#endif
`;

export const mapOf = (surface: SurfaceDescriptor, name: string): MaterialMap | undefined =>
  fieldsOf<MaterialMap>(surface)[`${name}Map`];

/** Maps with the same key can share a sampler. */
export const textureKey = (map: MaterialMap | undefined): string =>
  map ? idOf(map.source) + JSON.stringify(map.sampling) : '';

const withDefaults = new WeakMap<MaterialMap, MaterialMap>();

/** A map that an attribute gave has no sampling of its own. */
export const provideMap =
  (name: string): UniformProvider =>
  (draw) => {
    const map = mapOf(draw.node.shape!.surface, name)!;
    const source = draw.follow(map.source!);
    if (!withDefaults.has(map)) {
      const minFilter = source.still ? 'linear-mipmap-linear' : 'linear';
      withDefaults.set(map, { source, sampling: { raw: true, minFilter, ...map.sampling } });
    }
    return withDefaults.get(map);
  };

export const provideTransform =
  (name: string): UniformProvider =>
  ({ node }) =>
    mapOf(node.shape!.surface, name)?.transform ?? UNMOVED;

/** For the shapes whose joints may mirror them. The renderer sees only the mirroring of nodes. */
export const skinMirrors = new WeakMap<object, () => boolean>();

const isMirrored = (node: SceneNode): boolean =>
  mat4.determinant(node.world) < 0 !== !!skinMirrors.get(node.shape!)?.();

/**
 * Defines `gle_frame(at)`: the directions of a map's right and top, and the normal. Without the mesh's tangents
 * they come from how the uv changes. `upwards` tells whether v grows towards the top of the picture.
 */
export const tangentFrame = (
  given: boolean,
  upwards: boolean,
): Pick<Terms, 'varyings' | 'vertexHeader' | 'vertexEnd' | 'header' | 'uniforms'> => ({
  varyings: given ? ['vec3 gle_alongU', 'vec3 gle_alongV'] : [],
  vertexHeader: given ? '\nin vec4 gle_tangent;\n' : '',
  vertexEnd: given
    ? /* glsl */ `
  mat3 turn = mat3(model);
#ifdef GLE_SKINNED
  turn *= mat3(gle_skin());
#endif
  gle_alongU = turn * gle_tangent.xyz;
  gle_alongV = turn * cross(gle_normal, gle_tangent.xyz) * gle_tangent.w;`
    : '',
  header: /* glsl */ `
uniform bool gle_mirrored;
mat3 gle_frame(vec2 at) {
  vec3 n = gle_smoothNormal, x = dFdx(gle_fromEye.xyz), y = dFdy(gle_fromEye.xyz);
  vec2 across = dFdx(at), up = dFdy(at);
  float side = sign(across.x * up.y - up.x * across.y);
  vec3 right = ${given ? 'gle_alongU' : 'side * (x * up.y - y * across.y)'};
  vec3 top = ${given ? 'gle_alongV' : `${upwards ? '-' : ''}side * (x * up.x - y * across.x)`};
  right -= n * dot(n, right);
  top -= n * dot(n, top);
  // On the back of a face the lighting has reversed the normal, and the tangents must follow it.
  side = gl_FrontFacing == gle_mirrored ? -1. : 1.;
  return right == vec3(0) || top == vec3(0) ? mat3(vec3(0), vec3(0), n) : mat3(side * normalize(right), side * normalize(top), n);
}`,
  uniforms: { gle_mirrored: ({ node }) => +isMirrored(node) },
});
