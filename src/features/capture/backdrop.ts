import { flatParent } from '../../core/dom/flat-tree.js';
import type { GlScene } from '../../core/dom/gl-scene.js';

/** The CSS colours behind a scene, in the order of painting. The first is opaque. */
export function backdropOf(scene: GlScene): string[] {
  const colors: string[] = [];
  for (let at: Element | null = scene; at; at = flatParent(at))
    colors.unshift(getComputedStyle(at).backgroundColor);
  // What shows where the page paints nothing depends on its colour scheme.
  const probe = scene.dom.hairline;
  probe.style.color = 'Canvas';
  return [getComputedStyle(probe).color, ...colors];
}
