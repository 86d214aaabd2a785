import type { Geometry } from '../../core/scene/geometry.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { Shape } from '../../core/scene/shape.js';
import { COLOR_SPACES } from '../lighting/color-space.js';
import { sceneOf, toneMapping } from '../lighting/tone-mapping.js';
import type { EnvironmentLight } from './environment.js';
import { lookupCode } from './panorama.js';

/** It has no positions, so it is in no bounds and a variant such as picking draws nothing of it. */
export const TRIANGLE: Geometry = { mode: 'triangles', attributes: {}, vertexCount: 0, first: 0, count: 3 };

/** An orthographic camera sees one direction only, so its background is that of a view of 45 degrees. */
const FLAT_SPREAD = Math.tan(Math.PI / 8);

function backgroundChunk(environment: EnvironmentLight, pass: RenderPass): ShaderChunk {
  const { sky, panorama, blur } = environment;
  const display = toneMapping(sceneOf(pass).toneMapping);
  const lookup = panorama && !blur ? lookupCode(panorama, 'gle_panorama') : '';
  const light = lookup ? 'gle_look(d * gle_skyTurn) * gle_skyLook.x' : 'gle_skyRadiance(d, gle_skyLook.y)';
  // An ordinary picture has been tone-mapped once already.
  const encode = panorama && !panorama.linear ? 'gle_toSrgb' : 'gle_display';
  return {
    phase: 'lighting',
    modern: true,
    varyings: ['vec3 gle_ray'],
    vertexHeader: 'uniform mat3 gle_toRay;',
    vertexEnd: /* glsl */ `
      gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);
      gle_ray = gle_toRay * gl_Position.xyw;`,
    fragmentHeader: `${COLOR_SPACES + sky!.header + display.header + lookup}uniform vec2 gle_skyLook;`,
    shade: `vec3 d = normalize(gle_ray); color = vec4(${encode}(${light}), 1);`,
    uniforms: {
      ...sky!.uniforms,
      ...display.uniforms,
      gle_panorama: (draw) => draw.follow(panorama!.source) && panorama,
      gle_skyLook: () => [environment.intensity, environment.blur],
      gle_toRay({ view: { view, projection } }) {
        const up = projection[11] ? 1 / projection[5] : FLAT_SPREAD;
        const scales = [(up * projection[5]) / projection[0], up, -1];
        return scales.flatMap((scale, row) => [0, 4, 8].map((column) => view[column + row] * scale));
      },
    },
  };
}

/** The shape that shows an environment behind its pass, whatever shaders and textures the tag inherits. */
export function backgroundOf(environment: EnvironmentLight): Shape {
  const shape = new Shape();
  shape.state = { blend: 'none', depthTest: false };
  shape.onBeforeCompile = (draft, { pass }) => {
    const chunks = pass!.camera?.depth ? [backgroundChunk(environment, pass!)] : [];
    Object.assign(draft, { vertex: undefined, fragment: undefined, textures: [], chunks });
  };
  return shape;
}
