// Gives a shader `getBlurredColor(uv)` and `getBloomColor(uv)`. Both read a pyramid of ever smaller pictures, so
// their cost hardly grows with the radius.
import type { Gpu } from '../../core/gl/gpu.js';
import type { Lease } from '../../core/gl/resources.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { DrawContext, GlslType, ShaderChunk } from '../../core/scene/shader-chunk.js';
import { TextureSource, type Texture } from '../../core/scene/texture-source.js';
import { idOf } from '../../core/scene/types.js';
import { authorValueProvider } from '../glsl/author-values.js';
import { defaultOf } from '../glsl/defaults.js';
import { BRIGHT, GAUSSIAN, Pyramid, TENT } from './pyramid.js';

const FLOAT: GlslType = { name: 'float', kind: 'float', rows: 1, columns: 1, length: 1 };

/** In pixels of the target. A wider blur looks no different. */
const MAX_RADIUS = 8192;

/** A Gaussian blur whose standard deviation is `radius`, as in CSS. */
function blur(pyramid: Pyramid, radius: number): void {
  // The level at which the blur is 2 to 4 texels wide.
  const last = Math.max(0, Math.floor(Math.log2(radius / 2)));
  for (let level = 1; level <= last; level++) pyramid.draw(TENT, level, [0.75, 0.75]);
  // Halving and doubling blur too.
  const deviation = Math.sqrt(radius ** 2 - (4 ** last - 1) / 2) / 2 ** last;
  pyramid.draw(GAUSSIAN, last, [1, 0, deviation], 'spare');
  pyramid.draw(GAUSSIAN, last, [0, 1, deviation]);
  // One step at a time, since enlarging at once would show the texels as creases.
  for (let level = last - 1; level > 0; level--) pyramid.draw(GAUSSIAN, level, []);
}

/** The light above `threshold`, as an even mix of blurs that double in width up to `radius`. */
function bloom(pyramid: Pyramid, radius: number, threshold: number): void {
  const levels = Math.max(1, Math.log2(radius));
  pyramid.draw(BRIGHT, 1, [0.75, 0.75, 0, threshold]);
  for (let level = 2; level < levels + 1; level++) pyramid.draw(TENT, level, [0.75, 0.75]);
  // The last level counts only in part, so that the radius can be animated.
  for (let level = Math.ceil(levels) - 1; level > 0; level--)
    pyramid.draw(TENT, level, [0.6, 0.6, (levels - level) / (levels - level + 1)], 'blend');
}

/** The chunks for whichever of the two functions a shader calls. They read its `u_radius` and `u_threshold`. */
export function blurChunks(node: SceneNode, shader: ShaderCode, input: Texture): ShaderChunk[] {
  const [radius, threshold] = ['u_radius', 'u_threshold'].map((name) => {
    const fallback = defaultOf(shader, name, FLOAT);
    const given = authorValueProvider(node, name, FLOAT, fallback);
    return (draw: DrawContext) => ((given?.(draw, FLOAT) ?? fallback) as number[] | undefined)?.[0] ?? 0;
  });
  return Object.entries({ Blurred: blur, Bloom: bloom }).flatMap(([name, fill]): ShaderChunk[] => {
    if (!shader.code.includes(`get${name}Color`)) return [];
    let settings: [radius: number, threshold: number];
    const source = new TextureSource();
    source.acquire = (gpu: Gpu, lease: Lease) => {
      const pyramid = lease.hold(`pyramid ${idOf(node)} ${name}`, () => new Pyramid(gpu, input));
      return { bind: (unit) => pyramid.bind(unit, settings, () => fill(pyramid, ...settings)) };
    };
    const texture = { source, sampling: {} };
    const provide = (draw: DrawContext): Texture => {
      draw.follow(input.source!);
      settings = [Math.min(MAX_RADIUS, Math.max(0, radius(draw) * draw.graph.pixelRatio)), threshold(draw)];
      return texture;
    };
    return [
      {
        fragmentHeader: `uniform sampler2D gle_${name};\nvec4 get${name}Color(vec2 uv) { return texture(gle_${name}, uv); }`,
        uniforms: { [`gle_${name}`]: provide },
      },
    ];
  });
}
