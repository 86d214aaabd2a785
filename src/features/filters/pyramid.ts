import { FULLSCREEN_TRIANGLE, FULLSCREEN_VERTEX } from '../../core/gl/fullscreen.js';
import type { Gpu } from '../../core/gl/gpu.js';
import { Program } from '../../core/gl/program.js';
import { RenderTarget } from '../../core/gl/render-target.js';
import { Lease, type Resource } from '../../core/gl/resources.js';
import { samplers } from '../../core/render/hooks.js';
import type { DrawContext, GlslType } from '../../core/scene/shader-chunk.js';
import type { Texture } from '../../core/scene/texture-source.js';

/** The pyramid is drawn while a shader's own samplers are being bound, so it keeps clear of their units. */
const UNIT = 30;

/** `settings.xy` is the distance between lookups. */
const HEADER = /* glsl */ `#version 300 es
precision highp float;
uniform highp sampler2D source;
uniform vec4 settings;
in vec2 uv;
out vec4 color;
vec4 at(vec2 offset) { return texture(source, uv + offset * settings.xy); }
`;

/** The mean of four diagonal lookups. `settings.z`, if it is given, is the alpha to blend that at. */
export const TENT = /* glsl */ `
void main() {
  color = (at(vec2(1)) + at(vec2(-1)) + at(vec2(1, -1)) + at(vec2(-1, 1))) / 4.;
  if (settings.z > 0.) color.a = settings.z;
}`;

/** The same for the light above `settings.w`. Squaring comes near enough to linear light. */
export const BRIGHT = /* glsl */ `
vec4 bright(vec2 offset) {
  vec4 light = clamp(at(offset), 0., 16.);
  light *= light;
  return light * max(0., 1. - settings.w * settings.w / max(max(light.r, light.g), max(light.b, 1e-4)));
}
#define at bright
${TENT}`;

/** Along one axis, with the deviation `settings.z`. Each lookup lies between two texels, and so reads both. */
export const GAUSSIAN = /* glsl */ `
void main() {
  color = at(vec2(0));
  float total = 1.;
  for (float i = 1.; i < 3.3 * settings.z; i += 2.) {
    vec2 weights = vec2(i, i + 1.) / settings.z;
    weights = exp(-.5 * weights * weights);
    float weight = weights.x + weights.y;
    vec2 offset = vec2(i + weights.y / weight);
    color += (at(offset) + at(-offset)) * weight;
    total += 2. * weight;
  }
  color /= total;
}`;

/** Render targets at a picture's size, half of it, and so on. Each draw reads the result of the one before. */
export class Pyramid implements Resource {
  readonly kind = 'targets';
  readonly #gpu: Gpu;
  readonly #input: Texture;
  readonly #lease: Lease;
  readonly #bindInput: (draw: DrawContext) => void;
  readonly #targets = new Map<string, RenderTarget>();
  #result: RenderTarget | undefined;
  #drawnFor = '';

  constructor(gpu: Gpu, input: Texture) {
    this.#gpu = gpu;
    this.#input = input;
    const lease = (this.#lease = new Lease(gpu.resources));
    const sampler = { name: '', type: { name: 'sampler2D' } as GlslType, unit: UNIT };
    const reader = { builtIn: false, premultiply: false };
    this.#bindInput = samplers.value!.createBinding(gpu, lease, sampler, () => input, reader);
  }

  /** Binds the result, which `fill` draws first if the picture or the settings have changed. */
  bind(unit: number, settings: readonly number[], fill: () => void): void {
    const gpu = this.#gpu;
    if (this.#drawnFor !== (this.#drawnFor = [this.#input.source!.version, settings].join())) {
      const program = gpu.gl.getParameter(gpu.gl.CURRENT_PROGRAM) as WebGLProgram;
      this.#result = undefined;
      this.#bindInput(undefined as never);
      gpu.bindVertexArray(null);
      gpu.preservingTarget(fill);
      gpu.useProgram(program);
    }
    this.#result?.bind(unit, false);
  }

  /** `x` and `y` are in texels of what is read. A level has a spare target, for a draw that reads the same level. */
  draw(shader: string, level: number, [x = 0, y = 0, ...rest]: number[], how?: 'spare' | 'blend'): void {
    const gpu = this.#gpu;
    const { gl } = gpu;
    const program = this.#lease.hold(shader, () => {
      const made = new Program(gpu, FULLSCREEN_VERTEX, HEADER + shader);
      made.finished(true);
      const handle = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
      if (handle) gl.uniform1i(gl.getUniformLocation(handle, 'source'), UNIT);
      return made;
    });
    if (gpu.lost) return;
    const key = `${level} ${how === 'spare'}`;
    const target = this.#targets.get(key) ?? this.#targets.set(key, new RenderTarget(gpu)).get(key)!;
    const full = this.#input.source!;
    const read = this.#result?.front!.descriptor ?? full;
    const [width, height] = [full.width, full.height].map((side) => Math.ceil(side / 2 ** level));
    target.configure({ width, height, type: gpu.canRenderTo('half-float') ? 'half-float' : 'unsigned-byte' });
    program.use();
    program.uniforms[0].set([x / read.width, y / read.height, ...rest]);
    this.#result?.bind(UNIT, false);
    gpu.setState({
      blend: how === 'blend' ? 'normal' : 'none',
      cull: 'none',
      depthTest: false,
      depthWrite: false,
    });
    target.draw(() => gpu.draw(FULLSCREEN_TRIANGLE));
    this.#result = target;
  }

  dispose(): void {
    for (const target of this.#targets.values()) target.dispose();
    this.#lease.release();
  }
}
