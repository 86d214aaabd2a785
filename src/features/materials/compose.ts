// Puts together the code for the terms and maps that one material uses.
import type { SceneNode } from '../../core/scene/node.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft, SurfaceDescriptor } from '../../core/scene/shape.js';
import { toLinear } from '../lighting/color-space.js';
import type { Terms } from '../lighting/hooks.js';
import { BACKDROP_UNIFORMS } from './backdrop.js';
import { provideArray, readLayer } from './map-array.js';
import { declareUv, mapOf, provideMap, provideTransform, tangentFrame, textureKey, uvInput } from './maps.js';
import { SHARED, TERMS, type Slot, type Term } from './terms.js';
import { fieldsOf } from './types.js';

/** What every GPU gives a fragment shader. */
const MAX_SAMPLERS = 16;
const SLOTS: Slot[] = ['header', 'vertexEnd', 'setup', 'direct', 'indirect', 'finish', 'output'];

/** The names of the terms that change a surface's look. */
export function termsUsed(surface: SurfaceDescriptor): string[] {
  const names: string[] = [];
  for (const name in TERMS) {
    const { fields, needs } = TERMS[name];
    const [value, initial] = [fieldsOf(surface)[name], fields?.[name]];
    // A map only scales its field, so it counts for nothing where that is 0.
    const used = (value !== undefined && `${value}` !== `${initial}`) || (initial && mapOf(surface, name));
    if (used && (!needs || names.includes(needs))) names.push(name);
  }
  return names;
}

/** The names of the maps that some terms read, without `Map`. */
export const mapsUsed = (surface: SurfaceDescriptor, terms: string[]): string[] =>
  terms.flatMap((name) => Object.keys(TERMS[name].maps ?? {})).filter((name) => mapOf(surface, name));

const provideField =
  (name: string, initial: number | number[]): UniformProvider =>
  ({ node }) => {
    const value = fieldsOf<number | number[]>(node.shape!.surface)[name] ?? initial;
    return typeof value === 'number' ? value : value.map(toLinear);
  };

/** All that the code depends on. */
interface Layout {
  terms: string[];
  /** For each map: its name, its set of uv, and the code that reads it. */
  maps: [name: string, set: number, read: string][];
  /** The first map that is bound to each sampler, and to each layer of the array. */
  samplers: string[];
  layers: string[];
  tangents: boolean;
  upwards: boolean;
  /** What stands for the first set of uv. */
  uv: string;
}

function compose({ terms: names, maps, samplers, layers, tangents, upwards, uv }: Layout): Terms {
  const terms = names.map((name) => TERMS[name]);
  const anisotropic = names.includes('anisotropy');
  const all: Terms = {
    ...tangentFrame(tangents, upwards),
    batchable: !maps.length && !anisotropic,
    ...{ inputs: '', setup: '', direct: '', indirect: '', finish: '', output: '' },
  };
  const { uniforms, varyings } = all;
  const declare = (type: string, name: string, provide: UniformProvider): void => {
    all.header += `uniform ${type} ${name};`;
    uniforms[name] = provide;
  };
  all.header += SHARED;
  const fields: Term['fields'] = Object.assign({}, ...terms.map(({ fields }) => fields));
  for (const [name, initial] of Object.entries(fields!)) {
    const type = typeof initial === 'number' ? 'float' : 'vec3';
    declare(type, `gle_${name}Value`, provideField(name, initial));
    all.header += `${type} gle_${name};`;
    all.inputs += `gle_${name} = gle_${name}Value;`;
  }
  for (const name of samplers) declare('sampler2D', `gle_${name}Map`, provideMap(name));
  if (layers.length) declare('highp sampler2DArray', 'gle_array', provideArray(layers));
  for (const set of new Set([...maps.map(([, set]) => set), ...(anisotropic ? [0] : [])])) {
    varyings.push(`vec2 gle_at${set}`);
    all.vertexHeader += declareUv(set);
    all.vertexEnd += `\ngle_at${set} = ${set ? uvInput(set) : uv};`;
  }
  if (anisotropic) all.inputs += 'vec2 grainAt = gle_at0;';
  for (const term of terms) {
    for (const [name, set, read] of maps) {
      if (!term.maps?.[name]) continue;
      declare('mat3x2', `gle_${name}Uv`, provideTransform(name));
      all.inputs += `{ vec2 at = gle_${name}Uv * vec3(gle_at${set}, 1); vec4 texel = ${read}; ${term.maps[name]} }`;
    }
    all.inputs += term.inputs ?? '';
    for (const slot of SLOTS) all[slot] += `\n${term[slot] ?? ''}`;
    if (term.varying) varyings.push(term.varying);
  }
  if (names.includes('transmission')) Object.assign(uniforms, BACKDROP_UNIFORMS);
  return all;
}

const composed = new Map<string, Terms>();

export function termsOf(
  draft: MaterialDraft,
  { shape }: SceneNode,
  lightSamplers: number,
): Terms | undefined {
  const { surface, geometry } = shape!;
  const terms = termsUsed(surface);
  if (!terms.length) return undefined;
  const names = mapsUsed(surface, terms);
  const keys = names.map((name) => textureKey(mapOf(surface, name)));
  const samplers = names.filter((_, i) => keys.indexOf(keys[i]) === i);
  // One is kept for glass and one for an alpha map.
  const room = MAX_SAMPLERS - lightSamplers - draft.textures.length - 2;
  const layers = samplers.length > room ? samplers.splice(room - 1) : [];
  const { tangent, normal, uv } = geometry!.attributes;
  const { source, sampling } = surface.normalMap ?? {};
  const layout: Layout = {
    terms,
    maps: names.map((name, i) => {
      const map = mapOf(surface, name)!;
      const first = names[keys.indexOf(keys[i])];
      const layer = layers.indexOf(first);
      return [name, map.set ?? 0, layer < 0 ? `texture(gle_${first}Map, at)` : readLayer(layer, map)];
    }),
    samplers,
    layers,
    // glTF has tangents ignored on a mesh without normals.
    tangents:
      !!(tangent && normal?.data && !draft.vertex) && /normal|aniso/i.test([...terms, ...names].join()),
    upwards: !!(sampling?.flipY ?? source?.topFirst),
    uv: uv || draft.vertex ? 'gle_uv' : 'position.xy + .5',
  };
  const key = JSON.stringify(layout);
  if (!composed.has(key)) composed.set(key, compose(layout));
  // The values are uniforms, so only shapes that agree on them share a draw call.
  for (const name of terms)
    for (const field in TERMS[name].fields) draft.batchKey += ` ${fieldsOf(surface)[field]}`;
  return composed.get(key);
}
