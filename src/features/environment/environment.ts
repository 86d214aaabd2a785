import { mat3 } from 'gl-matrix';
import type { SceneNode } from '../../core/scene/node.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { Declarations, Environment } from '../lighting/hooks.js';
import { lightPass } from '../lighting/pass-lighting.js';
import { STUDIO } from '../lighting/studio.js';
import type { Panorama } from './panorama.js';
import { LAST_LEVEL, LEVEL_POWER, prefiltered } from './prefilter.js';

const skyCode = (irradiance: string, radiance: string): string => /* glsl */ `
uniform mat3 gle_skyTurn;
uniform float gle_skyGain;
vec3 gle_skyIrradiance(vec3 d) { d *= gle_skyTurn; return gle_skyGain * ${irradiance}; }
vec3 gle_skyRadiance(vec3 d, float roughness) { d *= gle_skyTurn; return gle_skyGain * ${radiance}; }`;

const STUDIO_CODE = STUDIO + skyCode('gle_studioIrradiance(d)', 'gle_studioRadiance(d, roughness)');

const CUBE_CODE =
  'uniform highp samplerCube gle_sky, gle_skyMean;' +
  skyCode(
    'textureLod(gle_skyMean, d, 0.).rgb',
    `textureLod(gle_sky, d, ${LAST_LEVEL}. * pow(roughness, ${LEVEL_POWER})).rgb`,
  );

/** A node's rotation, without its scale. */
function turnOf({ world }: SceneNode): number[] {
  const turn = mat3.fromMat4([], world) as number[];
  return turn.map((part, i) => part / Math.hypot(...turn.slice(i - (i % 3)).slice(0, 3)));
}

/** Light from all round, by a panorama or the studio. */
export class EnvironmentLight implements Environment {
  sky: Declarations | undefined;
  /** Undefined for the studio. */
  panorama: Panorama | undefined;
  // Announced by the node's `touch`.
  intensity = 1;
  blur = 0;

  constructor(readonly node: SceneNode) {}

  /** Takes a panorama or none, which with `studio` means the studio. Returns whether that is a change. */
  show(panorama: Panorama | undefined, studio: boolean): boolean {
    const lit = studio || !!panorama;
    if (panorama === this.panorama && lit === !!this.sky) return false;
    this.panorama = panorama;
    const cubes = panorama && prefiltered(panorama);
    const uniforms: Declarations['uniforms'] = {
      gle_skyTurn: () => turnOf(this.node),
      gle_skyGain: () => this.intensity,
      gle_sky: (draw) => draw.follow(panorama!.source) && cubes!.specular,
      gle_skyMean: () => cubes!.diffuse,
    };
    this.sky = lit ? { header: panorama ? CUBE_CODE : STUDIO_CODE, uniforms } : undefined;
    return true;
  }

  attach(pass: RenderPass, node: SceneNode): void {
    lightPass(pass);
    // Its background is drawn first, wherever the tag is, and only if no later environment replaces it.
    pass.rows.splice(pass.rows.indexOf(node.row), 1);
    if (pass.components.findLast(({ component }) => (component as Environment).sky) === node)
      pass.rows.unshift(node.row);
  }
}
