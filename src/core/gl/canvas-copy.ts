import type { Gpu } from './gpu.js';
import { Program } from './program.js';
import type { Lease } from './resources.js';
import { holdSampler } from './sampler.js';
import type { RenderTarget } from './render-target.js';

const VERTEX = /* glsl */ `#version 300 es
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`;

const FRAGMENT = /* glsl */ `#version 300 es
uniform highp sampler2D source;
out highp vec4 color;
void main() { color = texelFetch(source, ivec2(gl_FragCoord), 0); }`;

/** Draws a target onto the canvas. A blit cannot: the canvas may be multisampled, and the target may hold floats. */
export function copyToCanvas(gpu: Gpu, lease: Lease, source: RenderTarget): void {
  const { width, height } = source.front!.descriptor;
  const program = lease.hold('canvas copy', () => new Program(gpu, VERTEX, FRAGMENT));
  if (!program.finished(true)) return;
  gpu.bindTarget(null, width, height);
  program.use();
  source.bind(0, false);
  gpu.bindSampler(0, holdSampler(gpu, lease, 'nearest', 'nearest', 'clamp', 'clamp'));
  gpu.bindVertexArray(null);
  gpu.setState({ blend: 'none', cull: 'none', depthTest: false, depthWrite: false });
  gpu.draw({ mode: 'triangles', attributes: {}, vertexCount: 3, first: 0, count: 3 });
}
