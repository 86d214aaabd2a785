import type { GLTF } from '@gltf-transform/core';
import type { Buffers } from './gltf-buffers.js';
import { extensionOf, item, type Json } from './gltf-file.js';
import { lightOf, type Tree } from './gltf-tree.js';
import type { Channel, Clip, NamedMaterial, Target } from './types.js';

/** The things that a JSON pointer names, and the path to a value in their poses. Cameras are not shown. */
function resolve(pointer: string, json: Json, tree: Tree, materials: NamedMaterial[]): [Target[], string] {
  const [, list, number, path] = /\/(nodes|materials|lights)\/(\d+)\/(.+)/.exec(pointer) ?? [];
  const index = +number;
  if (list === 'materials') {
    const { pose } = item(materials, index, 'material');
    const rest = path
      .split('/')
      .reduce<unknown>((part, key) => (part as Record<string, unknown>)?.[key], json.materials![index]);
    pose[path] = [rest ?? []].flat().filter(Number.isFinite) as number[];
    return [[materials[index]], path];
  }
  const nodes = [...(list === 'lights' ? tree.places.keys() : [index])];
  const parts = nodes
    .filter((node) => tree.places.has(node) && (list === 'nodes' || lightOf(json.nodes![node]) === index))
    .map((node) => tree.parts[tree.places.get(node)!]);
  const key = path?.replace(/^(spot|extensions\/\w+)\//, '');
  // One morph target's weight.
  const single = /^weights\/\d+$/.test(key);
  if (single) for (const { pose } of parts) pose[key] = [];
  return [parts.filter(({ pose }) => single || (Object.hasOwn(pose, key) && pose[key].length)), key];
}

export function readClips(json: Json, buffers: Buffers, tree: Tree, materials: NamedMaterial[]): Clip[] {
  return (json.animations ?? []).map(({ name, channels: sources = [], samplers }: GLTF.IAnimation, index) => {
    name ||= `${index}`;
    const channels = sources.flatMap(({ target: aim, sampler }): Channel[] => {
      const { pointer = `/nodes/${aim.node}/${aim.path}` } =
        extensionOf<{ pointer?: string }>(aim, 'KHR_animation_pointer') ?? {};
      const [targets, path] = resolve(pointer, json, tree, materials);
      return targets.map((target) => {
        const { input, output, interpolation = 'LINEAR' } = item(samplers, sampler, 'sampler');
        const [times, values] = [input, output].map(buffers.floats);
        const size = target.pose[path].length || buffers.attribute(output).size;
        if (
          !times.length ||
          values.length !== times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1)
        )
          throw new Error(`animation ${name} has ${values.length} numbers for ${times.length} keyframes`);
        return { target, path, interpolation, times, values, size };
      });
    });
    const duration = channels.reduce((longest, { times }) => Math.max(longest, times.at(-1)!), 0);
    return { name, duration, channels };
  });
}
