// One triangle that covers the target, and needs no buffer.
import type { Geometry } from '../scene/geometry.js';

export const FULLSCREEN_TRIANGLE: Geometry = {
  mode: 'triangles',
  attributes: {},
  vertexCount: 3,
  first: 0,
  count: 3,
};

export const FULLSCREEN_VERTEX = /* glsl */ `#version 300 es
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.;
  gl_Position = vec4(uv * 2. - 1., 0, 1);
}`;
