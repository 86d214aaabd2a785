// What shows through glass: the pass's other shapes, drawn once more into a texture with mipmaps.
import { mat4 } from 'gl-matrix';
import type { Gpu } from '../../core/gl/gpu.js';
import type { Lease } from '../../core/gl/resources.js';
import type { DrawCall } from '../../core/render/draw-call.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import { createTargetSource, holdTarget } from '../../core/render/target-source.js';
import { newMatrix } from '../../core/scene/matrix.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { DerivedSource, drawFullscreen, type Drawn } from '../lighting/derived-texture.js';

/** Shapes write sRGB, and a blur must average linear light. */
const LINEARIZE = /* glsl */ `
uniform highp sampler2D source;
void main() {
  color = texture(source, uv);
  color.rgb = min(gle_toLinear(color.rgb / max(color.a, 1e-4)), 1e4) * color.a;
}`;

const UNTONED = { gle_untoned: () => 1 };

const isGlass = ({ material }: DrawCall): boolean =>
  material.chunks.some(({ uniforms }) => uniforms?.gle_backdrop);

function createBackdrop(gpu: Gpu, lease: Lease): Drawn<[PassRenderer]> {
  const encoded: Texture = { source: createTargetSource(), sampling: {} };
  const [shapes, linear] = [encoded.source!, createTargetSource()].map((each) =>
    holdTarget(gpu, lease, each),
  );
  return {
    bind: (unit: number) => linear.bind(unit, true),
    draw(renderer: PassRenderer): void {
      const { pass, width, height } = renderer;
      const type = gpu.canRenderTo('half-float') ? 'half-float' : 'unsigned-byte';
      const antialias = pass.antialias ?? renderer.executor.graph.screen.antialias;
      shapes.configure({ width, height, type, antialias, depth: 'renderbuffer' });
      shapes.draw(() => {
        gpu.clear(pass.clearColor, true);
        const accepts = (drawCall: DrawCall): boolean => !isGlass(drawCall);
        renderer.renderWith({ view: pass.view, width, height, variantUniforms: UNTONED, accepts });
      });
      linear.configure({ width, height, type });
      linear.draw(() => drawFullscreen(gpu, lease, LINEARIZE, encoded, []));
    },
  };
}

const backdrops = new WeakMap<RenderPass, Texture & { source: DerivedSource<Drawn<[PassRenderer]>> }>();

export function drawBackdrop(renderer: PassRenderer): void {
  const { gpu, pass, drawCalls } = renderer;
  if (!drawCalls.some(isGlass)) return;
  if (!backdrops.has(pass))
    backdrops.set(pass, {
      source: new DerivedSource('2d', createBackdrop),
      sampling: { minFilter: 'linear-mipmap-linear' },
    });
  backdrops.get(pass)!.source.in(gpu).draw(renderer);
}

const scratch = newMatrix();

export const BACKDROP_UNIFORMS: Record<string, UniformProvider> = {
  gle_backdrop: ({ pass }) => backdrops.get(pass),
  gle_toScreen: ({ view }) => mat4.translate(scratch, view.viewProjection, view.position),
  gle_replaces: ({ blend }) => +(blend === 'none'),
};
