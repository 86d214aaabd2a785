import type { Framebuffer } from '../../core/gl/framebuffer.js';
import { RenderTarget } from '../../core/gl/render-target.js';
import type { DrawCall } from '../../core/render/draw-call.js';
import { fillsTarget } from '../../core/render/material.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { View } from '../../core/scene/render-pass.js';
import type { ShaderChunk, UniformProvider } from '../../core/scene/shader-chunk.js';

/** How many shapes a pick can see through. */
export const MAX_SKIPPED = 16;

/** A square of a pass's target to look at. */
export interface PickRequest {
  /** Its middle, in pixels from the bottom left. */
  x: number;
  y: number;
  /** Pixels from the middle to each side. */
  reach: number;
  /** The rows of shapes to see through. */
  skipped: readonly number[];
  /** Whether to wait for programs to compile. */
  waits: boolean;
  /** By default, the pass's view for the given size. */
  view?: View;
  /** Leaves out the shapes that write no depth, such as translucent ones. */
  solidOnly?: boolean;
}

export interface Found {
  node: SceneNode;
  index: number;
  /** Pixels from the middle of the request. */
  right: number;
  up: number;
  /** From -1 at the near plane to 1 at the far one. */
  depth: number;
}

/** Writes a shape's row plus 1, its point or instance, and its depth, wherever it shows. */
const PICK: ShaderChunk = {
  modern: true,
  varyings: ['flat vec2 gle_picked'],
  vertexHeader: /* glsl */ `
uniform highp vec2 gle_counts;
in highp float gle_poolStart;`,
  vertexEnd: /* glsl */ `
#ifndef GLE_INDEX
#define GLE_INDEX dot(gle_counts, vec2(float(gl_VertexID) - gle_poolStart, gl_InstanceID))
#endif
gle_picked = vec2(gle_row + 1., GLE_INDEX);`,
  // The target is a few pixels of the picture, but shaders must see the whole picture's coordinates.
  fragmentHeader: /* glsl */ `
uniform highp vec4 gle_pickCorner, gle_shows;
uniform highp float gle_skipped[${MAX_SKIPPED}];
highp vec4 gle_fragCoord() { return gl_FragCoord + gle_pickCorner; }
#define gl_FragCoord gle_fragCoord()`,
  // As in SVG, a shape with no opacity can still be pointed at; its clear texels and edges cannot.
  fragmentEnd: /* glsl */ `
#ifdef GLE_USER_FRAGMENT
if (gle_shows.a > 0. && dot(max(gle_color, 0.), gle_shows) < .004) discard;
#else
if (gle_shows.a > 0. && (texel.a < .004 || gle_color.a < .004 * tint.a)) discard;
#endif
for (int gle_i = 0; gle_i < ${MAX_SKIPPED}; gle_i++) if (gle_skipped[gle_i] == gle_picked.x) discard;
gle_color = vec4(gle_picked, gl_FragCoord.z * 2. - 1., 1);`,
};

/** The values of the uniforms of `PICK`. `current` gives the draw call in progress. */
const pickUniforms = (
  { x, y, reach, skipped }: PickRequest,
  current: () => DrawCall,
): Record<string, UniformProvider> => ({
  gle_pickCorner: () => [x - reach, y - reach],
  gle_skipped: () => skipped.map((row) => row + 1),
  // Which channels leave a mark: none are asked where a shape replaces what is behind it.
  gle_shows() {
    const { blend } = current().material.state;
    const color = +(blend === 'premultiplied');
    return [color, color, color, +(blend !== 'none')];
  },
  gle_counts() {
    const { geometry, batch } = current();
    const instanced = !!geometry.instances && !batch;
    return [+(!instanced && geometry.mode === 'points'), +instanced];
  },
});

/**
 * Draws which shape is at each pixel of a request, with the same programs, order and depth test as the
 * picture. Returns the framebuffer, still bound, or nothing while a program compiles.
 */
export function drawPick(
  renderer: PassRenderer,
  width: number,
  height: number,
  request: PickRequest,
): Framebuffer | undefined {
  const { gpu, pass, lease } = renderer;

  const { x, y, reach, skipped, waits, view, solidOnly } = request;
  const target = lease.hold('picking', () => new RenderTarget(gpu));
  target.configure({ width: 2 * reach + 1, height: 2 * reach + 1, type: 'float', depth: 'renderbuffer' });
  const framebuffer = target.front!;
  framebuffer.bind();
  gpu.clear([0, 0, 0, 0], true);
  // The whole viewport, shifted: points and lines then keep their size, and are clipped as on screen.
  gpu.bindTarget(framebuffer.handle, width, height, reach - x, reach - y);
  let ready = true;
  let drawing: DrawCall | undefined;
  const accepts = (drawCall: DrawCall): boolean => {
    const { row, shape } = drawCall.node;
    // In a pass, a shader that covers it is an effect or a simulation, and not a thing to point at.
    if (pass !== renderer.executor.graph.screen && shape!.fullscreen) return false;
    if (solidOnly && !drawCall.material.state.depthWrite) return false;
    const first = !drawing;
    drawing = drawCall;
    // A backdrop shows everywhere, and its shader, which may be slow to compile, need not be asked.
    const { program, stateChanges } = drawCall.material;
    if (first && !stateChanges.length && fillsTarget(drawCall.node, program)) {
      if (!skipped.includes(row)) gpu.clear([row + 1, 0, 0, 1], false);
      return false;
    }
    if (drawCall.bindings(PICK, waits) === undefined) ready = false;
    return ready;
  };
  const variantUniforms = pickUniforms(request, () => drawing!);
  renderer.renderWith({
    view: view ?? pass.updateView(width, height),
    width,
    height,
    variant: PICK,
    variantUniforms,
    accepts,
  });

  return ready ? framebuffer : undefined;
}

/** The shape nearest to the middle of what `drawPick` drew, within a radius in the units of `pixelSize`. */
export function findNearest(
  pixels: ArrayLike<number>,
  nodes: readonly (SceneNode | undefined)[],
  radius: number,
  pixelSize: readonly number[],
): Found | undefined {
  const side = Math.sqrt(pixels.length / 4);
  let found: Found | undefined;
  for (let pixel = 0; pixel < side * side; pixel++) {
    const node = pixels[4 * pixel] && nodes[pixels[4 * pixel] - 1];
    const right = (pixel % side) - (side - 1) / 2;
    const up = Math.floor(pixel / side) - (side - 1) / 2;
    const distance = node ? Math.hypot(right * pixelSize[0], up * pixelSize[1]) : Infinity;
    if (!node || distance > radius) continue;
    radius = distance;
    found = { node, index: pixels[4 * pixel + 1], right, up, depth: pixels[4 * pixel + 2] };
  }
  return found;
}
