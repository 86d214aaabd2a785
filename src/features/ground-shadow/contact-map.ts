// How much of the sky each place on the ground loses: the shapes seen from below, darker where nearer, blurred.
import type { Gpu } from '../../core/gl/gpu.js';
import type { Lease } from '../../core/gl/resources.js';
import type { DrawCall } from '../../core/render/draw-call.js';
import type { RenderOptions } from '../../core/render/draw-executor.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import { createTargetSource, holdTarget } from '../../core/render/target-source.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { drawFullscreen, type Drawn } from '../lighting/derived-texture.js';

const SIZE = { width: 256, height: 256, type: 'unsigned-byte' } as const;

// Red is for a wide blur, and lasts high above the ground. Green is for a narrow one, where a shape nearly touches.
// `gle_floors` are the rows of the first four floors, plus 1. Any others are told by facing up at ground level.
const NEARNESS: ShaderChunk = {
  modern: true,
  vertexHeader: 'uniform highp vec4 gle_floors;',
  vertexEnd: 'if (any(equal(gle_floors, vec4(gle_row + 1.)))) gl_Position = vec4(2, 2, 2, 1);',
  fragmentHeader: 'uniform highp vec4 gle_floors;',
  fragmentEnd: /* glsl */ `
    if (gle_floors.w > 0. && !gl_FrontFacing && gl_FragCoord.z < .01) discard;
    gle_color = vec4(pow(vec2(1. - gl_FragCoord.z), vec2(1.5, 12)) * gle_color.a, 0, 1);`,
};

// Along values.xy, which is the step between taps for red.
const BLUR = /* glsl */ `
uniform sampler2D source;
void main() {
  vec3 sum = vec3(0);
  for (float i = -10.; i < 11.; i++)
    sum += exp(-.04 * i * i) * vec3(texture(source, uv + i * values.xy).r, texture(source, uv + .25 * i * values.xy).g, 1);
  color = vec4(sum.rg / sum.b, 0, 1);
}`;

const PLAIN = { blend: 'none', cull: 'none', depthTest: false, depthWrite: false } as const;

type Options = Required<Pick<RenderOptions, 'view' | 'variantUniforms' | 'accepts'>>;

/** `blur` is the reach of the wide blur, as shares of the map's width and depth. */
interface ContactMap extends Drawn<[renderer: PassRenderer, options: Options, blur: number[]]> {
  /** What it was last drawn for. */
  drawn: string;
}

export function createContactMap(gpu: Gpu, lease: Lease): ContactMap {
  const textures = [0, 1].map((): Texture => ({ source: createTargetSource(), sampling: {} }));
  const [map, spare] = textures.map(({ source }) => holdTarget(gpu, lease, source!));
  return {
    drawn: '',
    bind: (unit: number) => map.bind(unit, false),
    draw(renderer, options, blur) {
      const { gl } = gpu;
      const accepts = (drawCall: DrawCall): boolean => {
        // A one-sided sheet shades the ground too. The draw finds its own state set, and leaves culling off.
        gpu.setState({ ...PLAIN, cull: drawCall.material.state.cull });
        gpu.toggle(gl.CULL_FACE, false);
        return options.accepts(drawCall);
      };
      for (const target of [map, spare]) target.configure(SIZE);
      map.draw(() => {
        gpu.clear([0, 0, 0, 0], false);
        // The darkest wins, since translucent shapes write no depth. A variant leaves blending as it finds it.
        gpu.setState(PLAIN);
        gpu.toggle(gl.BLEND, true);
        gl.blendEquation(gl.MAX);
        renderer.renderWith({ ...SIZE, ...options, variant: NEARNESS, accepts });
        gl.blendEquation(gl.FUNC_ADD);
        gpu.toggle(gl.BLEND, false);
      });
      spare.draw(() => drawFullscreen(gpu, lease, BLUR, textures[0], [blur[0] / 10, 0]));
      map.draw(() => drawFullscreen(gpu, lease, BLUR, textures[1], [0, blur[1] / 10]));
    },
  };
}
