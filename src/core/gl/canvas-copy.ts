import { FULLSCREEN_TRIANGLE, FULLSCREEN_VERTEX } from './fullscreen.js';
import type { Gpu } from './gpu.js';
import { Program } from './program.js';
import type { Lease } from './resources.js';
import { holdSampler } from './sampler.js';
import type { RenderTarget } from './render-target.js';

const FRAGMENT = /* glsl */ `#version 300 es
uniform highp sampler2D source;
out highp vec4 color;
void main() { color = texelFetch(source, ivec2(gl_FragCoord), 0); }`;

/** Draws a target onto the canvas. A blit cannot: the canvas may be multisampled, and the target may hold floats. */
export function copyToCanvas(gpu: Gpu, lease: Lease, source: RenderTarget): void {
  const { width, height } = source.front!.descriptor;
  const program = lease.hold('canvas copy', () => new Program(gpu, FULLSCREEN_VERTEX, FRAGMENT));
  if (!program.finished(true)) return;
  gpu.bindTarget(null, width, height);
  program.use();
  source.bind(0, false);
  gpu.bindSampler(0, holdSampler(gpu, lease, 'nearest', 'nearest', 'clamp', 'clamp'));
  gpu.bindVertexArray(null);
  gpu.setState({ blend: 'none', cull: 'none', depthTest: false, depthWrite: false });
  gpu.draw(FULLSCREEN_TRIANGLE);
}
