import { createTargetSource } from '../../core/render/target-source.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { RenderPass, View } from '../../core/scene/render-pass.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import type { PassMaterialHook } from '../../core/scene/shape.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { Light } from './light.js';
import { lightingHook, shadingChunk } from './shading.js';

// What the uniforms and texture units of every WebGL2 GPU have room for.
const MAX_LIGHTS = 32;
const MAX_SHADOWS = 4;

const SHADOW_HEADER = /* glsl */ `
// The share of a light that reaches a place. A texel's width in the world is texel.x times w.
float gle_reach(sampler2D map, mat4 toMap, float texel, vec3 place, vec3 normal, vec3 l) {
  // Lifted until the filter cannot find the surface in its own way: mostly towards the light, which does not
  // shift the shadow.
  float slope = 2.4 * length(cross(normal, l)), facing = max(dot(normal, l), .001), along = min(slope / facing, 12.);
  vec4 at = toMap * vec4(place, 1);
  at += toMap * vec4((l * along + normal * (.7 + slope - along * facing)) * texel * at.w, 0);
  vec3 spot = at.xyz / at.w * .5 + .5;
  if (at.w < 0. || max(abs(at.x), abs(at.y)) > at.w) return 1.;
  vec2 size = vec2(textureSize(map, 0)), center = spot.xy * size, corner = floor(center - 1.5) + .5;
  float lit = 0.;
  for (int i = 0; i < 16; i++) {
    vec2 tap = corner + vec2(i & 3, i >> 2), weight = 2. - abs(tap - center);
    float depth = dot(textureLod(map, tap / size, 0.).rgb, vec3(65536, 256, 1) / 65793.);
    lit += step(min(spot.z, .99999), depth) * weight.x * weight.y;
  }
  return lit / 16.;
}`;

/** Each light has three vec4s: colour and texel width; direction and cone's edge; place and cone's sharpness. */
function addLight(kind: string, index: number): string {
  const [color, axis, source] = [1, 2, 3].map((at) => `gle_lights[${3 * index + at}]`);
  const spreads = kind[0] !== 'd';
  return /* glsl */ `{
    vec3 l = ${spreads ? `${source}.xyz - place` : `${axis}.xyz`};
    float share = ${spreads ? '1. / max(dot(l, l), 1e-4); l = normalize(l)' : '1.'};
    ${kind[0] === 's' ? `share *= smoothstep(0., 1., (dot(l, ${axis}.xyz) - ${axis}.w) * ${source}.w);` : ''}
    ${kind[1] ? `if (share * dot(gle_n, l) > 0.) share *= gle_reach(gle_shadow${kind[1]}, gle_toShadow${kind[1]}, ${color}.w, place, smoothNormal, l);` : ''}
    light += share * ${color}.rgb * gle_reflect(l);
  }`;
}

const lightSets = new WeakMap<RenderPass, LightSet>();
const hooks = new Map<string, PassMaterialHook>();

/** A kind is the initial of a light's type, and then the number of its shadow if it has one. */
function hookFor(kinds: string[]): PassMaterialHook {
  const key = kinds.join();
  if (!hooks.has(key)) {
    const uniforms: Record<string, UniformProvider> = {
      gle_lights: ({ pass }) => lightSets.get(pass)!.numbers,
    };
    let header = `uniform vec4 gle_lights[${3 * kinds.length + 1}];`;
    for (const [, shadow] of kinds) {
      if (!shadow) continue;
      if (shadow === '0') header += SHADOW_HEADER;
      header += `uniform sampler2D gle_shadow${shadow}; uniform mat4 gle_toShadow${shadow};`;
      uniforms[`gle_shadow${shadow}`] = ({ pass }) => lightSets.get(pass)!.maps[+shadow];
      uniforms[`gle_toShadow${shadow}`] = ({ pass }) => lightSets.get(pass)!.toMaps[+shadow];
    }
    const ambient = 'light += surface.z * gle_surround(gle_lights[0].rgb, gle_lights[0].rgb);';
    hooks.set(key, lightingHook(shadingChunk(header, ambient + kinds.map(addLight).join(''), uniforms)));
  }
  return hooks.get(key)!;
}

/** A layer's lights, as its shaders take them. */
export class LightSet {
  numbers: number[] = [];
  /** Those that cast shadows, and for each its map and the way to it from a place relative to the eye. */
  casting: SceneNode[] = [];
  readonly maps: Texture[] = Array.from({ length: MAX_SHADOWS }, () => ({
    source: createTargetSource(),
    sampling: { minFilter: 'nearest', magFilter: 'nearest' },
  }));
  readonly toMaps: number[][] = [];
  #ambient: SceneNode[] = [];
  #direct: SceneNode[] = [];
  /** The list that the lights were picked from. */
  #components: SceneNode[] | undefined;

  /** The rig of a layer that has lights. */
  static of(pass: RenderPass): LightSet | undefined {
    const lightSet = lightSets.get(pass);
    if (!lightSet || lightSet.#components === pass.components) return lightSet;
    lightSets.delete(pass);
  }

  /** Sets a layer's shading, once for each listing of its features. */
  static light(pass: RenderPass, isLight: (node: SceneNode) => boolean): void {
    const lightSet = lightSets.get(pass) ?? new LightSet();
    if (lightSet.#components === pass.components) return;
    lightSets.set(pass, lightSet);
    lightSet.#components = pass.components;
    pass.materialHooks.set('lighting', hookFor(lightSet.#list(pass.components.filter(isLight))));
  }

  #list(nodes: SceneNode[]): string[] {
    const kinds: string[] = [];
    const casting: SceneNode[] = (this.casting = []);
    this.#ambient = [];
    this.#direct = [];
    for (const node of nodes) {
      const { type, shadowSize } = node.component as Light;
      let excess = '';
      if (type === 'ambient') this.#ambient.push(node);
      else if (kinds.length === MAX_LIGHTS) excess = `${MAX_LIGHTS} lights, apart from ambient ones`;
      else {
        if (shadowSize && casting.length === MAX_SHADOWS) excess = `${MAX_SHADOWS} lights with shadows`;
        kinds.push(type[0] + (shadowSize && !excess ? casting.push(node) - 1 : ''));
        this.#direct.push(node);
      }
      node.owner.report('limit', excess ? new Error(`a scene or pass can have ${excess}`) : undefined);
    }
    return kinds;
  }

  /** Works out the numbers for a view. `castShadow` draws a light's map, and returns the width of a texel. */
  update({ position }: View, castShadow: (node: SceneNode, index: number) => number): void {
    const numbers = (this.numbers = [0, 0, 0, 0]);
    for (const { component: feature } of this.#ambient)
      (feature as Light).color.forEach((part, i) => (numbers[i] += part));
    for (const node of this.#direct) {
      const light = node.component as Light;
      const shadow = this.casting.indexOf(node);
      const { world } = node;
      const edge = Math.cos(light.angle);
      numbers.push(
        ...light.color,
        shadow < 0 ? 0 : castShadow(node, shadow),
        ...light.direction(node),
        edge,
        ...position.map((eye, axis) => world[12 + axis] - eye),
        1 / Math.max(Math.cos(light.angle * (1 - light.penumbra)) - edge, 1e-6),
      );
    }
  }
}
