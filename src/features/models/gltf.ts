import type { GLTF } from '@gltf-transform/core';
import type { Files } from './files.js';
import { Buffers } from './gltf-buffers.js';
import { item, parseGltf } from './gltf-file.js';
import { readMaterial } from './gltf-material.js';
import { Textures } from './gltf-textures.js';
import { Tree } from './gltf-tree.js';
import { checkParts } from './limits.js';
import { memo } from './memo.js';
import type { Channel, Clip, ModelData } from './types.js';

function readClip(animation: GLTF.IAnimation, index: number, tree: Tree, buffers: Buffers): Clip {
  const name = animation.name || `${index}`;
  const channels = (animation.channels ?? []).flatMap(({ target: { node, path }, sampler }): Channel[] => {
    const part = tree.places.get(node!);
    const size = tree.parts[part!]?.pose[path]?.length;
    if (!size) return [];
    const { input, output, interpolation = 'LINEAR' } = item(animation.samplers, sampler, 'sampler');
    const [times, values] = [input, output].map(buffers.floats);
    if (!times.length || values.length !== times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1))
      throw new Error(`animation ${name} has ${values.length} numbers for ${times.length} keyframes`);
    return [{ part: part!, path, interpolation, times, values }];
  });
  const duration = channels.reduce((longest, { times }) => Math.max(longest, times.at(-1)!), 0);
  return { name, duration, channels };
}

export async function readGltf(
  url: string,
  bytes: Uint8Array,
  binary: boolean,
  files: Files,
): Promise<ModelData> {
  const [json, own] = parseGltf(bytes, binary);
  const { nodes = [], meshes = [], animations = [] } = json;
  checkParts(nodes.length);
  const buffers = new Buffers(json, url, files, own);
  const textures = new Textures(json, buffers, files);
  const sourceOf = (index?: number): GLTF.IMaterial =>
    index === undefined ? {} : item(json.materials, index, 'material');
  const used = new Set(meshes.flatMap(({ primitives }) => primitives.map(({ material }) => material)));
  await Promise.all([buffers.load(), ...[...used].map(async (index) => textures.load(sourceOf(index)))]);
  const tree = new Tree(
    json,
    buffers,
    memo((index) => readMaterial(sourceOf(index), textures.get)),
  );
  return { parts: tree.parts, clips: animations.map((each, index) => readClip(each, index, tree, buffers)) };
}
