import { mat4 } from 'gl-matrix';
import type { InstanceValues } from '../../core/scene/instance-data.js';
import { newMatrix } from '../../core/scene/matrix.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { BRDF } from './brdf.js';
import { COLOR_SPACES } from './color-space.js';
import type { Declarations, Terms } from './hooks.js';

/** A pass's lights, as GLSL. Its header defines `gle_display`, `gle_irradiance` and `gle_radiance`. */
export interface Lights extends Declarations {
  /** Calls `gle_addLight` for each light. It can use `place`, which is relative to the eye. */
  direct: string;
  /** Whether any light comes from all round. */
  surround: boolean;
}

const VERTEX_HEADER = /* glsl */ `
#ifdef GLE_BATCHED
#define gle_eye gle_batchEye
#endif
uniform vec3 gle_eye;
#ifdef GLE_USER_VERTEX
in vec3 gle_normal;
uniform mat4 gle_model, gle_unclip;
#endif`;

const vertexEnd = (more = ''): string => /* glsl */ `{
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
  gle_glow = gle_toLinear(glow.rgb) * glow.a;
  ${more}
}`;

const FRAGMENT_HEADER = /* glsl */ `
// The way back along an orthographic camera's view, and 0; or 0 0 0 1 in perspective.
uniform vec4 gle_back;
// The roughness that blurs a reflection over as much of the surroundings as this pixel sees.
float gle_leastRoughness;
`;

const addLight = (more = ''): string => /* glsl */ `
void gle_addLight(vec3 l, vec3 color) {
  vec3 h = normalize(l + gle_v);
  float nl = max(dot(gle_n, l), 0.), grazing = gle_fifth(1. - dot(gle_v, h)), lobe = gle_ggx(gle_n, l, h, gle_roughness);
  ${more}
  gle_light += color * (nl * gle_diffuse * (1. - mix(gle_outer.x, gle_outer.y, grazing)) + lobe * mix(gle_f0, vec3(gle_f90), grazing));
}`;

// Light that bounces between facets more than once leaves in all directions, as diffuse light does.
const addSurroundings = (more = ''): string => /* glsl */ `
  vec3 mean = gle_irradiance(gle_n), mirrored = gle_radiance(gle_mirror(mirrorNormal, gle_roughness), gle_roughness);
  vec3 scattered = mix(gle_scattered(reflectance, gle_outer.y, albedo), gle_scattered(base, 1., albedo), gle_metalness);
  ${more}
  gle_light += (gle_f0 * albedo.x + gle_f90 * albedo.y) * mirrored + mean * (scattered + gle_diffuse * gle_admitted(albedo));`;

const shade = (lights: Lights, terms: Partial<Terms>): string => /* glsl */ `{
  vec3 place = gle_fromEye.xyz, face = cross(dFdx(place), dFdy(place));
  gle_v = normalize(gle_back.xyz - place * gle_back.w);
  // A normal of no length means flat faces.
  gle_n = normalize(gle_facing.xyz == vec3(0) ? face : gle_facing.xyz);
  gle_leastRoughness = sqrt(.2 * length(fwidth(gle_n)));
  // The side that is seen is lit, however the triangle is wound.
  if (dot(gle_n, face) * dot(face, gle_v) < 0.) gle_n = -gle_n;
  gle_smoothNormal = gle_n;
  gle_roughness = gle_fromEye.w;
  gle_metalness = gle_facing.w;
  gle_light = gle_glow;
  gle_outer.y = 1.;
  vec3 base = gle_toLinear(color.rgb), reflectance = vec3(.04);
  ${terms.inputs ?? ''}
  gle_nv = clamp(dot(gle_n, gle_v), .001, 1.);
  gle_diffuse = base * (1. - gle_metalness);
  gle_f0 = mix(reflectance, base, gle_metalness);
  gle_f90 = mix(gle_outer.y, 1., gle_metalness);
  gle_outer.x = gle_max(reflectance);
  vec2 albedo = gle_albedo(gle_nv, gle_roughness);
  vec3 mirrorNormal = gle_n;
  ${terms.setup ?? ''}
  ${lights.direct}
  ${lights.surround ? addSurroundings(terms.indirect) : ''}
  ${terms.finish ?? ''}
  color.rgb = gle_display(gle_light);
  ${terms.output ?? ''}
}`;

const BLACK = [0, 0, 0];

/** Roughness, metalness and two spare numbers, and then the emissive colour and its intensity. */
const SURFACE: InstanceValues = {
  column: { name: 'surface', texels: 2 },
  read({ shape }) {
    const { roughness = 0.5, metalness = 0, emissive = BLACK, emissiveIntensity = 1 } = shape!.surface;
    return [roughness, metalness, 0, 0, emissive[0], emissive[1], emissive[2], emissiveIntensity];
  },
};

/** Whether a shape takes part in lighting and shadows, under a 3D camera. */
export const isLit = ({ shape }: SceneNode): boolean =>
  !shape!.surface.unlit && !!shape!.geometry?.attributes.normal;

const scratch = newMatrix();

/** The chunk that lights a shape. */
export const shadingChunk = (lights: Lights, terms: Partial<Terms> = {}): ShaderChunk => ({
  phase: 'lighting',
  batchable: terms.batchable ?? true,
  modern: true,
  instanceValues: SURFACE,
  varyings: ['vec4 gle_fromEye', 'vec4 gle_facing', 'vec3 gle_glow', ...(terms.varyings ?? [])],
  vertexHeader: [COLOR_SPACES, VERTEX_HEADER, terms.vertexHeader].join('\n'),
  vertexEnd: vertexEnd(terms.vertexEnd),
  fragmentHeader: [
    COLOR_SPACES,
    FRAGMENT_HEADER,
    BRDF,
    lights.header,
    terms.header,
    addLight(terms.direct),
  ].join('\n'),
  shade: shade(lights, terms),
  uniforms: {
    gle_eye: ({ view }) => view.position,
    gle_batchEye: ({ view: { position, origin } }) =>
      position.map((part, axis) => part - (origin?.[axis] ?? 0)),
    gle_back: ({ view: { view, projection } }) =>
      projection[11] ? [0, 0, 0, 1] : [view[2], view[6], view[10]],
    gle_unclip: ({ view }) => mat4.invert(scratch, view.viewProjection) ?? undefined,
    ...lights.uniforms,
    ...terms.uniforms,
  },
});
