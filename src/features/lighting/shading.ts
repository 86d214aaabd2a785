import { mat4 } from 'gl-matrix';
import type { InstanceValues } from '../../core/scene/instance-data.js';
import { newMatrix } from '../../core/scene/matrix.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk, UniformProvider } from '../../core/scene/shader-chunk.js';
import type { PassMaterialHook } from '../../core/scene/shape.js';
import { COLOR_SPACES } from './color-space.js';

const VERTEX_HEADER = /* glsl */ `
#ifdef GLE_BATCHED
  #define gle_eye gle_batchEye
  #endif
  uniform vec3 gle_eye;
#ifdef GLE_USER_VERTEX
in vec3 gle_normal;
uniform mat4 gle_model, gle_unclip;
#endif`;

const VERTEX_END = /* glsl */ `{
#ifdef GLE_USER_VERTEX
  // The author's shader may have put the vertex anywhere, so its place is worked back from the result.
  mat4 model = gle_model;
  vec4 place = gle_unclip * gl_Position;
  vec3 normal = gle_normal;
#ifdef GLE_SKINNED
  normal = mat3(gle_skin()) * normal;
#endif
#else
  vec4 place = model * position;
#endif
vec4 surface = gle_surface(0), glow = gle_surface(1);
  vec3 x = model[0].xyz, y = model[1].xyz, z = model[2].xyz;
  gle_fromEye = vec4(place.xyz / place.w - gle_eye, surface.x);
  gle_facing = vec4(mat3(cross(y, z), cross(z, x), cross(x, y)) * normal, surface.y);
  gle_glow = gle_toLinear(glow.rgb);
}`;

const FRAGMENT_HEADER = /* glsl */ `
// The way back along an orthographic camera's view, and 0; or 0 0 0 1 in perspective.
uniform vec4 gle_back;
vec3 gle_n, gle_v, gle_diffuse, gle_f0;
float gle_roughness, gle_nv;

// glTF's metallic-roughness model, times the cosine, and times pi so that a light of 1 shows white as white.
vec3 gle_reflect(vec3 l) {
  vec3 h = normalize(l + gle_v);
  float nl = max(dot(gle_n, l), 0.), nh = dot(gle_n, h), grazing = 1. - dot(gle_v, h);
  float a2 = gle_roughness * gle_roughness;
  a2 *= a2;
  float peak = nh * nh * (a2 - 1.) + 1.;
  float masking = nl * sqrt(mix(gle_nv * gle_nv, 1., a2)) + gle_nv * sqrt(mix(nl * nl, 1., a2));
  float fresnel = grazing * grazing;
  fresnel *= fresnel * grazing;
  return nl * (gle_diffuse * (1. - fresnel) + mix(gle_f0, vec3(1), fresnel) * .5 * a2 / (peak * peak * masking));
}

// What it returns of surroundings, given their mean round the normal and their light along the reflection.
vec3 gle_surround(vec3 mean, vec3 mirrored) {
  float fresnel = 1. - gle_nv;
  fresnel *= fresnel * (1. - gle_roughness);
  fresnel *= fresnel;
  return mix(gle_diffuse * mean + gle_f0 * mirrored, mirrored, fresnel);
}`;

const shade = (addLight: string): string => /* glsl */ `{
  vec3 place = gle_fromEye.xyz, glow = gle_glow, face = cross(dFdx(place), dFdy(place));
  gle_v = normalize(gle_back.xyz - place * gle_back.w);
  // The side that is seen is lit, however the triangle is wound. A normal of no length means flat faces.
  vec3 smoothNormal = normalize(gle_facing.xyz == vec3(0) ? face : gle_facing.xyz);
  if (dot(smoothNormal, face) * dot(face, gle_v) < 0.) smoothNormal = -smoothNormal;
  gle_n = smoothNormal;
  // Roughness, metalness, and how much of the surroundings reaches it.
  vec3 surface = vec3(gle_fromEye.w, gle_facing.w, 1);
#ifdef GLE_MATERIAL
  gle_material(place, gle_n, surface, glow);
#endif
  vec3 base = gle_toLinear(color.rgb), light = glow;
  gle_roughness = max(surface.x, .06);
  gle_nv = clamp(dot(gle_n, gle_v), .001, 1.);
  gle_diffuse = base * .96 * (1. - surface.y);
  gle_f0 = mix(vec3(.04), base, surface.y);
  ${addLight}
  color.rgb = gle_toSrgb(min(light, 1.));
}`;

const BLACK = [0, 0, 0];

/** Roughness, metalness and two spare numbers, and then the emissive colour. */
const SURFACE: InstanceValues = {
  column: { name: 'surface', texels: 2 },
  read({ shape }) {
    const { roughness = 0.5, metalness = 0, emissive = BLACK } = shape!.surface;
    return [roughness, metalness, 0, 0, emissive[0], emissive[1], emissive[2]];
  },
};

/** Whether a shape takes part in lighting and shadows, under a 3D camera. */
export const isLit = ({ shape }: SceneNode): boolean =>
  !shape!.surface.unlit && !!shape!.geometry?.attributes.normal;

/** Has a chunk light the shapes that have normals and the built-in fragment shader. */
export const lightingHook =
  (chunk: ShaderChunk): PassMaterialHook =>
  (draft, node, authored) => {
    if (!isLit(node) || node.shape!.fullscreen || !node.pass!.camera?.depth) return;
    // A shape with its own fragment shader still casts a shadow, and a batch does so as a whole.
    if (authored) draft.batchKey += ' casts shadows';
    else draft.chunks = [...draft.chunks, chunk];
  };

const scratch = newMatrix();

/**
 * The part that lights a layer's shapes. `addLight` adds to `light`; it can use `place`, which is relative to
 * the eye, `smoothNormal`, `surface`, and the functions above.
 */
export const shadingChunk = (
  header: string,
  addLight: string,
  uniforms: Record<string, UniformProvider>,
): ShaderChunk => ({
  phase: 'lighting',
  batchable: true,
  modern: true,
  instanceValues: SURFACE,
  varyings: ['vec4 gle_fromEye', 'vec4 gle_facing', 'vec3 gle_glow'],
  vertexHeader: COLOR_SPACES + VERTEX_HEADER,
  vertexEnd: VERTEX_END,
  fragmentHeader: `${COLOR_SPACES + FRAGMENT_HEADER}\n${header}`,
  shade: shade(addLight),
  uniforms: {
    gle_eye: ({ view }) => view.position,
    gle_batchEye: ({ view: { position, origin } }) =>
      position.map((part, axis) => part - (origin?.[axis] ?? 0)),
    gle_back: ({ view: { view, projection } }) =>
      projection[11] ? [0, 0, 0, 1] : [view[2], view[6], view[10]],
    gle_unclip: ({ view }) => mat4.invert(scratch, view.viewProjection) ?? undefined,
    ...uniforms,
  },
});
