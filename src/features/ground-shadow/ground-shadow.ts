import { mat4 } from 'gl-matrix';
import type { DrawCall } from '../../core/render/draw-call.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import { COLOR_COLUMN, MATRIX_COLUMN } from '../../core/scene/instance-data.js';
import { newMatrix } from '../../core/scene/matrix.js';
import type { NodeComponent, SceneNode } from '../../core/scene/node.js';
import { View, type RenderPass } from '../../core/scene/render-pass.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { Shape } from '../../core/scene/shape.js';
import { worldBounds } from '../../core/scene/world-bounds.js';
import { DerivedSource } from '../lighting/derived-texture.js';
import { isLit } from '../lighting/shading.js';
import { createContactMap } from './contact-map.js';

/** A model's unlit material is still part of a thing that stands on the ground, which a sky or a bulb is not. */
const casts = (node: SceneNode): boolean => isLit(node) || 'alphaMode' in node.shape!.surface;

/** A skin or an author's vertex shader may move vertices at any time. */
const deforms = ({ material }: DrawCall): unknown =>
  material.vertex ?? material.chunks.some(({ deform }) => deform);

const scratch = newMatrix();

/** A soft shadow on a level ground under a pass's shapes. */
export class GroundShadow implements NodeComponent {
  // Announced by the node's `touch`.
  opacity = 1;
  softness = 0;
  /** Whether the ground is at its node's height, rather than under the lowest shape. */
  placed = false;

  readonly #node: SceneNode;
  readonly #texture = { source: new DerivedSource('2d', createContactMap), sampling: {} };
  /** From the unit square to the ground. */
  #toGround = newMatrix();

  readonly #chunk: ShaderChunk = {
    phase: 'lighting',
    modern: true,
    varyings: ['vec2 gle_at'],
    vertexHeader: 'uniform mat4 gle_ground;',
    vertexEnd: /* glsl */ `
      gle_at = vec2(gl_VertexID & 1, gl_VertexID >> 1);
      gl_Position = gle_ground * vec4(gle_at, 0, 1);`,
    fragmentHeader: 'uniform sampler2D gle_contact; uniform float gle_darkness;',
    shade: /* glsl */ `
      vec2 open = 1. - vec2(.7, .9) * texture(gle_contact, gle_at).rg;
      color = vec4(0, 0, 0, gle_darkness * (1. - open.x * open.y));`,
    uniforms: {
      gle_ground: ({ view }) => mat4.multiply(scratch, view.viewProjection, this.#toGround),
      gle_contact: () => this.#texture,
      gle_darkness: () => this.opacity,
    },
  };

  constructor(node: SceneNode) {
    this.#node = node;
    const shape = (node.shape = new Shape());
    // It has no positions, so it is in no bounds and a variant such as picking draws nothing of it.
    shape.geometry = { mode: 'triangle-strip', attributes: {}, vertexCount: 0, first: 0, count: 4 };
    // Its front is the side that faces down. The offset keeps it above a floor.
    shape.state = { blend: 'normal', cull: 'front', depthWrite: false, polygonOffset: [-2] };
    // So it is drawn after opaque shapes and before translucent ones.
    shape.transparency = 'edges';
    shape.onBeforeCompile = (draft) =>
      Object.assign(draft, { vertex: undefined, fragment: undefined, textures: [], chunks: [this.#chunk] });
  }

  attach(pass: RenderPass): void {
    // Before the step that draws what shows through glass.
    pass.steps = new Set([this.#prepare, ...pass.steps]);
  }

  readonly #prepare = (renderer: PassRenderer): void => {
    const { gpu, pass, drawCalls, executor } = renderer;
    const { lists, instances } = executor.graph;
    const map = this.#texture.source.in(gpu);
    // A camera that moves changes nothing.
    const casting = drawCalls.filter(({ node }) => casts(node));
    const versions = [MATRIX_COLUMN, COLOR_COLUMN].map((column) => instances.column(column).source.version);
    const vertices = casting.map(({ geometry }) => geometry.attributes.position?.data?.version);
    const state = [lists.revision, versions, vertices, this.softness, this.placed].join();
    if (map.drawn === state && !casting.some(deforms)) return;
    map.drawn = state;
    this.#toGround.fill(0);
    const shapes = pass.camera?.depth ? pass.shapes.filter(casts) : [];
    const all = worldBounds(shapes);
    if (!all) return;
    const ground = this.placed ? this.#node.world[13] : all.min[1];
    const slack = (all.max[1] - ground) / 1000;
    // What does not rise above the ground is a floor.
    const floors = new Set(
      shapes.filter((node) => (worldBounds([node])?.max[1] ?? Infinity) <= ground + slack),
    );
    const { min, max } = worldBounds(shapes.filter((node) => !floors.has(node))) ?? {};
    if (!min || !max) return;

    const size = Math.sqrt((max[0] - min[0]) * (max[2] - min[2])) + (max[1] - min[1]) / 4;
    const reach = size * (0.02 + 0.4 * this.softness);
    const [left, right, back, front] = [min[0] - reach, max[0] + reach, min[2] - reach, max[2] + reach];
    this.#toGround = [right - left, 0, 0, 0, 0, 0, front - back, 0, 0, 0, 0, 0, left, ground, back, 1];
    const view = new View();
    mat4.lookAt(view.view, [0, 0, 0], [0, 1, 0], [0, 0, 1]);
    mat4.ortho(view.projection, left, right, back, front, ground - slack, ground + size);
    mat4.multiply(view.viewProjection, view.projection, view.view);
    view.origin = pass.view.origin;
    const rows = [...floors].map(({ row }) => row + 1);
    map.draw(
      renderer,
      { view, variantUniforms: { gle_floors: () => rows }, accepts: ({ node }) => casts(node) },
      [reach / (right - left), reach / (front - back)],
    );
  };
}
