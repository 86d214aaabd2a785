import { mat4 } from 'gl-matrix';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { Projection, transform, updateNow, type Place } from '../../core/dom/scene/projection.js';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { Vec3 } from '../../core/scene/types.js';
import { portals } from './portal.js';
import { isDrawn, routeTo, type PortalLink, type Route } from './routes.js';
import { flatMappingOf } from './uv-mapping.js';

/** A pass's space, as a portal shows it. Distortion by the portal's fragment shader is ignored. */
class PassProjection extends Projection {
  readonly #outer: Projection;
  /** From the pass's clip space to that of the portal's pass. A z of 1 comes out negative behind the camera. */
  readonly #toOuter = newMatrix();
  readonly #toInner = newMatrix();
  /** The portal's corners, in the pass's clip space. */
  readonly #corners: Vec3[];

  constructor(scene: GlScene, outer: Projection, { node, texture, shownPass }: PortalLink) {
    super(scene, shownPass);
    const { pass, pixels, toClip } = (this.#outer = outer.within(node));
    const { geometry, fullscreen: covers } = node.shape!;
    const [width, height] = this.pixels;
    const area = { pass, view: pass.view, width: pixels[0], height: pixels[1] };
    const setting = { node, ...(node.state?.inViewport(area) ?? area) };
    // A portal can lose its vertices while a drag goes on through it.
    const mapping =
      geometry && flatMappingOf(geometry, portals.get(node.shape!)?.fit?.(setting, { width, height }));
    const up = texture.sampling.flipY ? -1 : 1;
    const toUv: Matrix = [0.5, 0, 0, 0, 0, up / 2, 0, 0, 0, 0, 1, 0, 0.5, 0.5, 0, 1];
    const matrix = this.#toOuter;
    if (covers) node.state?.toTarget(matrix);
    else mat4.multiply(matrix, toClip, node.world);
    if (mapping) mat4.multiply(matrix, matrix, mapping.matrix);
    mat4.multiply(matrix, matrix, toUv);
    // Without z, what is left takes one plane to another, and can be inverted.
    matrix[2] = matrix[6] = matrix[8] = matrix[9] = matrix[11] = matrix[14] = 0;
    matrix[10] = 1;
    this.#corners = mat4.invert(this.#toInner, matrix)
      ? (mapping?.corners ?? []).map(([u, v]) => [2 * u - 1, (2 * v - 1) * up, 0])
      : [];
  }

  override placeOf(x: number, y: number): Place | null {
    const [outerX, outerY, ahead] = transform([x, y, 1], this.#toOuter);
    return ahead > 0 ? this.#outer.placeOf(outerX, outerY) : null;
  }

  override clipAt(x: number, y: number): Place {
    return transform([...this.#outer.clipAt(x, y), 0], this.#toInner).slice(0, 2) as Place;
  }

  override shows(x: number, y: number): boolean {
    const isWithin = (part: number, axis: number): boolean => {
      const edges = this.#corners.map((corner) => corner[axis]);
      const [low, high] = [Math.max(-1, Math.min(...edges)), Math.min(1, Math.max(...edges))];
      return part > low - 1e-6 && part < high + 1e-6;
    };
    return this.clipAt(x, y).every(isWithin) && this.#outer.shows(x, y);
  }
}

/** Undefined once a pass on the way has been hidden or removed. */
export function projectionAlong(scene: GlScene, route: Route): Projection | undefined {
  const output = new Projection(scene);
  if (!route.every(({ shownPass }) => isDrawn(scene.graph, shownPass))) return undefined;
  return route.reduce((outer, link) => new PassProjection(scene, outer, link), output);
}

/** Undefined for a pass that no portal shows. */
export function projectionOf(scene: GlScene, pass: RenderPass): Projection | undefined {
  updateNow(scene);
  const route = routeTo(scene.graph, pass);
  return route && projectionAlong(scene, route);
}
