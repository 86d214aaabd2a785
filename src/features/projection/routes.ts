// Which passes can be seen on the screen, and through which shapes. It is worked out from the scene graph, so it needs no
// context.
import { outlineOf, samplersOf, texturesBySampler } from '../../core/render/authored.js';
import { feedsBack } from '../../core/render/dependencies.js';
import { resolveMaterial } from '../../core/render/material.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { SceneGraph } from '../../core/scene/scene-graph.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { portals } from './portal.js';
import { flatMappingOf } from './uv-mapping.js';

/** A pass, and the portal that shows it. */
export interface PortalLink {
  node: SceneNode;
  texture: Texture;
  shownPass: RenderPass;
}

/** The portals that lead from the screen to a pass, outermost first. */
export type Route = readonly PortalLink[];

/** None under an author's vertex shader, which may put the picture anywhere. */
function texturesShownBy(node: SceneNode): readonly Texture[] {
  const material = resolveMaterial(node);
  const { program, vertex } = material;
  if (!program || vertex) return [];
  const uniforms = outlineOf(program.fragment, 'fragment')?.uniforms ?? [];
  const firstElements = uniforms.flatMap(({ name, type, isArray }) =>
    isArray && type.includes('sampler') ? `${name}[0]` : [],
  );
  return [
    ...texturesBySampler(node, material, samplersOf(program.fragment, 'fragment'), firstElements).values(),
  ];
}

export const isDrawn = ({ lists }: SceneGraph, pass: RenderPass): boolean =>
  lists.passes[pass.order] === pass;

/** The later pass first, as if it were painted over the other. A pass's previous frame cannot be picked. */
function linksOf(node: SceneNode): PortalLink[] {
  let textures: readonly Texture[];
  try {
    textures = texturesShownBy(node);
  } catch {
    // It draws nothing, and the renderer reports why.
    return [];
  }
  const links = textures.flatMap((texture) => {
    const shownPass = texture.source?.pass;
    return shownPass && isDrawn(node.graph!, shownPass) && !feedsBack(shownPass, node.pass!)
      ? { node, texture, shownPass }
      : [];
  });
  if (links.length && !flatMappingOf(node.shape!.geometry!)) return [];
  return links.sort((a, b) => b.shownPass.order - a.shownPass.order);
}

/** By a pass's list of shapes, which is new whenever any of this may have changed. */
const known = new WeakMap<readonly SceneNode[], PortalLink[]>();

/** Those that are in view, the last painted first. */
export function portalsIn(graph: SceneGraph, pass: RenderPass): PortalLink[] {
  // The first pass has no pass before it.
  if (!pass.order || !isDrawn(graph, pass)) return [];
  const { shapes } = pass;
  if (!known.has(shapes)) {
    const showing = shapes.filter(({ shape }) => portals.has(shape!) && shape!.geometry);
    known.set(shapes, showing.reverse().flatMap(linksOf));
  }
  return known
    .get(shapes)!
    .filter(({ node, texture }) => portals.get(node.shape!)?.shows?.(texture) !== false);
}

/** Undefined for a pass that cannot be seen. Where there are several routes, it is the one on top. */
export function routeTo(graph: SceneGraph, goal: RenderPass): Route | undefined {
  const visited = new Set<RenderPass>();
  const from = (pass: RenderPass): Route | undefined => {
    if (pass === goal) return [];
    visited.add(pass);
    for (const link of portalsIn(graph, pass)) {
      const rest = !visited.has(link.shownPass) && from(link.shownPass);
      if (rest) return [link, ...rest];
    }
    return undefined;
  };
  return from(graph.screen);
}
