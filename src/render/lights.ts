import { mat4 } from 'gl-matrix';
import { Lease } from '../gl/resources.js';
import { View } from '../scene/layer.js';
import type { Light } from '../scene/lighting/light.js';
import { Rig } from '../scene/lighting/rig.js';
import { aimShadow } from '../scene/lighting/shadow-view.js';
import type { ShaderPart } from '../scene/shader-part.js';
import type { LayerRenderer } from './layer-renderer.js';
import { castsShadow } from './look.js';
import { holdTarget } from './sampler-binding.js';

/** Stores depth in three bytes, which every GPU can draw into. */
const DEPTH: ShaderPart = {
  modern: true,
  fragmentEnd: /* glsl */ `gle_color = vec4(ivec3(gl_FragCoord.z * 16777215.) >> ivec3(16, 8, 0) & 255, 255) / 255.;`,
};

/** Readies a layer's lights for a frame, and draws their shadow maps. */
export function prepareLights(renderer: LayerRenderer): void {
  const { gpu, layer } = renderer;
  const rig = layer.camera?.depth ? Rig.of(layer) : undefined;
  const shapes = rig?.casting.length ? layer.shapes.filter(castsShadow) : [];
  rig?.update(layer.view, (node, index) => {
    if (!shapes.length) return 0;
    const size = Math.min((node.feature as Light).shadowSize, gpu.maxTextureSize);
    const view = new View();
    const width = aimShadow(view, node, shapes);
    view.origin = layer.view.origin;
    rig.toMaps[index] = mat4.translate([], view.viewProjection, layer.view.position) as number[];
    // The shapes that read the map hold it, so it goes when the light does.
    const lease = new Lease(gpu.resources);
    const target = holdTarget(gpu, lease, rig.maps[index].picture!);
    lease.release();
    target.configure({ width: size, height: size, type: 'unsigned-byte', depth: 'renderbuffer' });
    target.draw(() => {
      gpu.clear([1, 1, 1, 1], true);
      renderer.shoot({
        view,
        width: size,
        height: size,
        variant: DEPTH,
        accepts: ({ node, look }) => look.pipeline.depthWrite && castsShadow(node),
      });
    });
    return width / size;
  });
}
