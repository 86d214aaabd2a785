import { mat4, vec3 } from 'gl-matrix';
import { MAX_PIXELS } from '../../core/gl/gpu.js';
import { Lease } from '../../core/gl/resources.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import { createTargetSource, holdTarget } from '../../core/render/target-source.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { ShadowMaps } from '../lighting/hooks.js';
import type { Light } from '../lighting/light.js';
import { isLit } from '../lighting/shading.js';
import { DEPTH, shadowCode } from './shadow-code.js';
import { aimAllRound, aimShadow } from './shadow-view.js';

/** A cube's face needs room for its margins. */
const LEAST_FACE = 32;

/** One light's map, and the numbers by which a shader reads it. */
class ShadowMap {
  readonly texture: Texture = {
    source: createTargetSource(),
    sampling: { minFilter: 'nearest', magFilter: 'nearest' },
  };
  /** From a place relative to the eye; for a point light, from the view of one face. */
  toMap: ArrayLike<number> = [];
  /** The width of a texel, and the side of a square in texels. */
  size: number[] = [];
  /** The eye, relative to the light. */
  from: ArrayLike<number> = [];

  draw(renderer: PassRenderer, node: SceneNode, shapes: readonly SceneNode[]): void {
    const { gpu, pass } = renderer;
    const { type, shadowSize } = node.component as Light;
    const point = type === 'point';
    const side = point
      ? Math.min(Math.max(shadowSize / 2, LEAST_FACE), gpu.maxTextureSize / 3, Math.sqrt(MAX_PIXELS / 6)) | 0
      : Math.min(shadowSize, gpu.maxTextureSize);
    const { views, width } = point ? aimAllRound(node, shapes, side) : aimShadow(node, shapes);
    const [{ projection, viewProjection, position }] = views;
    this.toMap = point ? projection : mat4.translate([], viewProjection, pass.view.position);
    this.size = [width / side, side];
    this.from = vec3.subtract([], pass.view.position, position);
    // The shapes that read the map hold it, so it goes when the light does.
    const lease = new Lease(gpu.resources);
    const target = holdTarget(gpu, lease, this.texture.source!);
    lease.release();
    const [across, up] = point ? [3, 2] : [1, 1];
    target.configure({
      width: across * side,
      height: up * side,
      type: 'unsigned-byte',
      depth: 'renderbuffer',
    });
    target.draw(() => {
      gpu.clear([1, 1, 1, 1], true);
      views.forEach((view, face) => {
        view.origin = pass.view.origin;
        gpu.bindTarget(target.front!.handle, side, side, (face % 3) * side, face < 3 ? 0 : side);
        renderer.renderWith({
          view,
          width: side,
          height: side,
          variant: DEPTH,
          accepts: ({ node, material }) => material.state.depthWrite && isLit(node),
        });
      });
    });
  }
}

export function createShadowMaps(points: readonly boolean[]): ShadowMaps {
  const maps = points.map(() => new ShadowMap());
  const uniforms: Record<string, UniformProvider> = {};
  maps.forEach((map, index) => {
    uniforms[`gle_shadow${index}`] = () => map.texture;
    uniforms[`gle_toShadow${index}`] = () => map.toMap;
    uniforms[`gle_shadowSize${index}`] = () => map.size;
    uniforms[`gle_shadowFrom${index}`] = () => map.from;
  });
  return {
    header: shadowCode(points),
    uniforms,
    draw(renderer, lights) {
      const shapes = renderer.pass.shapes.filter(isLit);
      if (shapes.length) maps.forEach((map, index) => map.draw(renderer, lights[index], shapes));
    },
  };
}
