import type { RenderPass } from '../../core/scene/render-pass.js';
import { lightingHook, shadingChunk } from './shading.js';

// A bright ceiling, a dim floor, a key light above on the left and a soft box on the right. It turns with the
// camera, so that no side of a model is in the dark.
const ADD_STUDIO = /* glsl */ `
  mat3 turn = mat3(gle_studio);
  vec3 n = turn * gle_n, r = turn * reflect(-gle_v, gle_n), key = vec3(-.5, .5, .707);
  float blur = .04 + 1.2 * gle_roughness * gle_roughness;
  float sky = mix(.16, .64 - .15 * blur + .2 * r.y, smoothstep(-blur, blur, r.y + .2));
  float boxes = smoothstep(-blur, blur, dot(r, key) - .9) + .6 * smoothstep(-blur, blur, dot(r, vec3(.94, .2, .28)) - .9);
  light += surface.z * gle_surround(vec3(.38 + .13 * n.y + .02 * n.x), vec3(sky + boxes * .2 / (.15 + blur)));
  light += .55 * gle_reflect(key * turn);`;

const lightWithStudio = lightingHook(
  shadingChunk('uniform mat4 gle_studio;', ADD_STUDIO, { gle_studio: ({ view }) => view.view }),
);

/** Gives a pass the lighting that it has until a light is added. */
export function useDefaultLighting({ materialHooks }: RenderPass): void {
  if (!materialHooks.has('lighting')) materialHooks.set('lighting', lightWithStudio);
}
