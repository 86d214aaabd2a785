// Textures that are worked out on the GPU from other textures.
import { FULLSCREEN_VERTEX } from '../../core/gl/fullscreen.js';
import type { Gpu } from '../../core/gl/gpu.js';
import { Program } from '../../core/gl/program.js';
import { Lease } from '../../core/gl/resources.js';
import type { Sampled } from '../../core/gl/texture.js';
import { samplers } from '../../core/render/hooks.js';
import type { DrawContext } from '../../core/scene/shader-chunk.js';
import { TextureSource, type Texture, type TextureKind } from '../../core/scene/texture-source.js';
import { idOf } from '../../core/scene/types.js';
import { COLOR_SPACES } from './color-space.js';

/** The last unit that every GPU has, so that a draw call which is being bound keeps its textures. */
export const SPARE_UNIT = 31;

const FRAGMENT_HEADER = /* glsl */ `#version 300 es
precision highp float;
precision highp int;
in vec2 uv;
out vec4 color;
uniform vec4 values;
${COLOR_SPACES}
`;

/** Starts to compile a shader for `drawFullscreen`, and keeps it for as long as the lease. */
export const holdProgram = (gpu: Gpu, lease: Lease, shader: string): Program =>
  lease.hold(shader, () => new Program(gpu, FULLSCREEN_VERTEX, FRAGMENT_HEADER + shader));

/** Covers the bound target. The shader writes `color`, from `uv`, `values` and its own sampler `source`. */
export function drawFullscreen(
  gpu: Gpu,
  lease: Lease,
  shader: string,
  texture: Texture,
  values: number[],
): void {
  const { gl } = gpu;
  const program = holdProgram(gpu, lease, shader);
  if (!program.finished(true)) return;
  program.use();
  program.uniforms[0]?.set(values);
  gl.uniform1i(gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'source'), SPARE_UNIT);
  const sampler = { ...program.samplers[0], unit: SPARE_UNIT };
  const reader = { builtIn: false, premultiply: false };
  samplers.value!.createBinding(gpu, lease, sampler, () => texture, reader)({} as DrawContext);
  gpu.bindVertexArray(null);
  gpu.setState({ blend: 'none', cull: 'none', depthTest: false, depthWrite: false });
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

/** A texture that is drawn into before the shapes that read it. */
export interface Drawn<Inputs extends unknown[]> extends Sampled {
  draw(...inputs: Inputs): void;
}

/** A source whose GPU side is made by `create`. All that it holds under its lease goes when no shape reads it. */
export class DerivedSource<T extends Sampled> extends TextureSource {
  declare acquire: (gpu: Gpu, lease: Lease) => T;

  constructor(kind: TextureKind, create: (gpu: Gpu, lease: Lease) => T) {
    super(kind);
    this.acquire = (gpu, lease) =>
      lease.hold(`derived ${idOf(this)}`, () => {
        const own = new Lease(gpu.resources);
        return { kind: 'targets' as const, made: create(gpu, own), dispose: () => own.release() };
      }).made;
  }

  /** Its GPU side, for drawing into it before the shapes that read it are drawn. */
  in(gpu: Gpu): T {
    const lease = new Lease(gpu.resources);
    const made = this.acquire(gpu, lease);
    lease.release();
    return made;
  }
}

/** A texture with no storage yet, which lasts as long as the lease. */
export const holdTexture = ({ gl }: Gpu, lease: Lease): WebGLTexture => {
  const handle = gl.createTexture();
  lease.hold(`texture ${idOf(handle)}`, () => ({
    kind: 'textures',
    dispose: () => gl.deleteTexture(handle),
  }));
  return handle;
};

/**
 * Lets `paint` draw into textures of any kind, at any time: the target and program in use are put back. It
 * attaches each texture itself, after calling `resize`. What it holds under its lease goes with this frame.
 */
export function drawAside(
  gpu: Gpu,
  paint: (resize: (width: number, height: number) => void, lease: Lease) => void,
): void {
  const { gl } = gpu;
  const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram;
  const framebuffer = gl.createFramebuffer();
  const lease = new Lease(gpu.resources);
  gpu.preservingTarget(() => paint((width, height) => gpu.bindTarget(framebuffer, width, height), lease));
  gpu.useProgram(program);
  gl.deleteFramebuffer(framebuffer);
  lease.release();
}
