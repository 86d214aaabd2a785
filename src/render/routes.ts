// Which passes can be seen on the screen, and through which shapes. It is worked out from the scene model, so it
// needs no context.
import { parseShader } from '../glsl/parse.js';
import { has } from '../glsl/tokens.js';
import type { Layer } from '../scene/layer.js';
import type { SceneNode } from '../scene/node.js';
import type { Texture } from '../scene/picture.js';
import type { Stage } from '../scene/stage.js';
import { assignTextures } from './givens.js';
import { resolveLook, samplersOf } from './look.js';
import { feedsBack } from './painter.js';
import { flatMappingOf } from './uv-mapping.js';

/** A pass, and the pane that shows it. */
export interface Opening {
  node: SceneNode;
  texture: Texture;
  pass: Layer;
}

/** The openings that lead from the screen to a layer, outermost first. */
export type Route = readonly Opening[];

/** None under an author's vertex shader, which may put the picture anywhere. */
function texturesShownBy(node: SceneNode): readonly Texture[] {
  const { stages, vertex, textures, maps } = resolveLook(node);
  if (!stages || vertex) return [];
  if (!stages.fragment) return maps;
  const firstElements = parseShader(stages.fragment)
    .variables.filter(({ prefix, suffix }) => prefix.at(-1)!.text.includes('sampler') && has(suffix, '['))
    .map(({ name }) => `${name.text}[0]`);
  return [...assignTextures(node, textures, samplersOf(stages.fragment, 'fragment'), firstElements).values()];
}

export const isDrawn = ({ roster }: Stage, layer: Layer): boolean => roster.layers[layer.index] === layer;

/** The later pass first, as if it were painted over the other. A previous frame is no place to point at. */
function openingsOf(node: SceneNode): Opening[] {
  let textures: readonly Texture[];
  try {
    textures = texturesShownBy(node);
  } catch {
    // It draws nothing, and the renderer reports why.
    return [];
  }
  const openings = textures.flatMap((texture) => {
    const pass = texture.picture?.layer;
    return pass && isDrawn(node.stage!, pass) && !feedsBack(pass, node.layer!) ? { node, texture, pass } : [];
  });
  if (openings.length && !flatMappingOf(node.shape!.geometry!)) return [];
  return openings.sort((a, b) => b.pass.index - a.pass.index);
}

/** By a layer's list of shapes, which is new whenever any of this may have changed. */
const known = new WeakMap<readonly SceneNode[], Opening[]>();

/** Those that are in view, the last painted first. */
export function openingsIn(stage: Stage, layer: Layer): Opening[] {
  // The first layer has no pass before it.
  if (!layer.index || !isDrawn(stage, layer)) return [];
  const { shapes } = layer;
  if (!known.has(shapes)) {
    const panes = shapes.filter(({ shape }) => shape!.pane && shape!.geometry);
    known.set(shapes, panes.reverse().flatMap(openingsOf));
  }
  return known.get(shapes)!.filter(({ node, texture }) => node.shape!.pane?.shows?.(texture) !== false);
}

/** Nothing for a pass that cannot be seen. Where there are several routes, it is the one on top. */
export function routeTo(stage: Stage, goal: Layer): Route | undefined {
  const visited = new Set<Layer>();
  const from = (layer: Layer): Route | undefined => {
    if (layer === goal) return [];
    visited.add(layer);
    for (const opening of openingsIn(stage, layer)) {
      const rest = !visited.has(opening.pass) && from(opening.pass);
      if (rest) return [opening, ...rest];
    }
    return undefined;
  };
  return from(stage.screen);
}
