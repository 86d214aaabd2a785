import { mat4 } from 'gl-matrix';
import { Lease } from '../../core/gl/resources.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import { holdTarget } from '../../core/render/target-source.js';
import { View } from '../../core/scene/render-pass.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { LightSet } from './light-set.js';
import type { Light } from './light.js';
import { isLit } from './shading.js';
import { aimShadow } from './shadow-view.js';

/** Stores depth in three bytes, which every GPU can draw into. */
const DEPTH: ShaderChunk = {
  modern: true,
  fragmentEnd: /* glsl */ `gle_color = vec4(ivec3(gl_FragCoord.z * 16777215.) >> ivec3(16, 8, 0) & 255, 255) / 255.;`,
};

/** Readies a layer's lights for a frame, and draws their shadow maps. */
export function prepareLights(renderer: PassRenderer): void {
  const { gpu, pass } = renderer;
  const lightSet = pass.camera?.depth ? LightSet.of(pass) : undefined;
  const shapes = lightSet?.casting.length ? pass.shapes.filter(isLit) : [];
  lightSet?.update(pass.view, (node, index) => {
    if (!shapes.length) return 0;
    const size = Math.min((node.component as Light).shadowSize, gpu.maxTextureSize);
    const view = new View();
    const width = aimShadow(view, node, shapes);
    view.origin = pass.view.origin;
    lightSet.toMaps[index] = mat4.translate([], view.viewProjection, pass.view.position) as number[];
    // The shapes that read the map hold it, so it goes when the light does.
    const lease = new Lease(gpu.resources);
    const target = holdTarget(gpu, lease, lightSet.maps[index].source!);
    lease.release();
    target.configure({ width: size, height: size, type: 'unsigned-byte', depth: 'renderbuffer' });
    target.draw(() => {
      gpu.clear([1, 1, 1, 1], true);
      renderer.renderWith({
        view,
        width: size,
        height: size,
        variant: DEPTH,
        accepts: ({ node, material }) => material.state.depthWrite && isLit(node),
      });
    });
    return width / size;
  });
}
