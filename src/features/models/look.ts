import type { SceneNode } from '../../core/scene/node.js';
import type { Shape } from '../../core/scene/shape.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { Rgba } from '../../core/scene/types.js';
import { overlay } from '../materials/apply.js';
import { UNMOVED } from '../materials/maps.js';
import type { Material, MaterialMap } from '../materials/types.js';
import type { Look } from './piece.js';

/** What a `<gl-material>` says. */
export interface MaterialEdit {
  /** Missing for one that edits every material. */
  name: string | undefined;
  node: SceneNode;
  shape: Shape;
}

/** A tag's texture lies as the file's own maps do. */
function asBaseMap({ source, sampling }: Texture, material: Material): MaterialMap {
  const own = material.baseMap ?? material.normalMap;
  const { wrapS = own?.sampling.wrapS, wrapT = own?.sampling.wrapT } = sampling;
  let transform = own?.transform ?? UNMOVED;
  // v becomes 1 - v, since a tag's texture has its top at 1.
  if (material.topFirst) transform = transform.map((part, i) => (i % 2 ? +(i === 5) - part : part));
  const straight = material.alphaMode !== 'BLEND' && !source!.pass;
  return { source, sampling: { ...sampling, wrapS, wrapT, straight }, set: own?.set, transform };
}

/** Lays a model's own attributes over a material, and then those of the `<gl-material>` tags that name it. */
export function lookOf(original: Material, model: Shape, edits: MaterialEdit[]): Look {
  const shapes = [model, ...edits.map(({ shape }) => shape)];
  const material = overlay(original, ...shapes.map(({ surface }) => surface));
  const stated = shapes.flatMap(({ state }) =>
    Object.entries(state).filter(([, value]) => value !== undefined),
  );
  const alpha = material.color?.[3] ?? 1;
  let color: Rgba | undefined;
  let opacity = 1;
  for (const { node } of edits) {
    const texture = node.overrides?.textures?.find(({ name, source }) => source && !name);
    if (texture) {
      material.baseMap = asBaseMap(texture, original);
      color ??= [1, 1, 1, 1];
    }
    if (node.hasColor) color = node.color;
    opacity *= node.opacity;
  }
  if (color) material.color = color.with(3, alpha) as Rgba;
  return {
    material,
    state: Object.fromEntries(stated),
    opacity: opacity * (color?.[3] ?? 1),
    parent: edits.at(-1)?.node,
  };
}
