import { mat4 } from 'gl-matrix';
import type { Gpu } from '../../core/gl/gpu.js';
import type { DrawBindings } from '../../core/render/draw-bindings.js';
import { DrawCall } from '../../core/render/draw-call.js';
import type { Culler } from '../../core/render/hooks.js';
import type { LinkedProgram } from '../../core/render/linked-program.js';
import type { ResolvedMaterial } from '../../core/render/material.js';
import type { RenderItem } from '../../core/render/render-item.js';
import type { Geometry } from '../../core/scene/geometry.js';
import {
  COLOR_COLUMN,
  MATRIX_COLUMN,
  ROWS_PER_LINE,
  type InstanceColumn,
  type InstanceValues,
} from '../../core/scene/instance-data.js';
import { newMatrix } from '../../core/scene/matrix.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk, UniformProvider } from '../../core/scene/shader-chunk.js';

const scratch = newMatrix();

/** The instance data holds positions relative to the view's origin. */
const toClip: UniformProvider = ({ view }) =>
  view.origin ? mat4.translate(scratch, view.viewProjection, view.origin) : view.viewProjection;

const FETCH: ShaderChunk = {
  modern: true,
  vertexHeader: /* glsl */ `
    vec4 gle_fetch(sampler2D table, int texels, int index) {
      int row = int(gle_row);
      return texelFetch(table, ivec2((row & ${ROWS_PER_LINE - 1}) * texels + index, row >> ${Math.log2(ROWS_PER_LINE)}), 0);
    }`,
  uniforms: { gle_clip: toClip },
};

function columnChunk(column: InstanceColumn): ShaderChunk {
  const { name, texels } = column;
  return {
    vertexHeader: `uniform sampler2D gle_${name}Column;\n#define gle_${name}(index) gle_fetch(gle_${name}Column, ${texels}, index)`,
    uniforms: { [`gle_${name}Column`]: ({ graph }) => graph.instances.column(column).texture },
  };
}

/** One draw call for many shapes, whose own values it reads from the instance data. */
export class Batch extends DrawCall {
  declare batch: 'merged' | 'instanced';
  /** Its shapes. A merged batch under built-in shaders has no use for them, and lists none. */
  members: readonly RenderItem[] = [];
  /** The members whose shader errors have been cleared. */
  #confirmed: readonly RenderItem[] | undefined;

  constructor(
    gpu: Gpu,
    node: SceneNode,
    material: ResolvedMaterial,
    geometry: Geometry,
    kind: 'merged' | 'instanced',
  ) {
    super(gpu, node, material, geometry);
    this.batch = kind;
  }

  /** While an author's shader has no program in its shared form, the shapes are drawn one by one. */
  override substitutes(): readonly DrawCall[] | undefined {
    const { members } = this;
    if (!this.material.fragment) return undefined;
    if (!this.bindings()) return members.map((member) => member.alone(this.gpu));
    if (members !== this.#confirmed)
      for (const { node, material } of members) node.lastGoodProgram = material!.program!;
    this.#confirmed = members;
    return undefined;
  }

  /** Instances are culled one by one. */
  override cull(culler: Culler | undefined): boolean {
    if (this.batch === 'merged') return true;
    const { geometry, members } = this;
    const bounds = culler?.boundsOf(this);
    const rows = geometry.attributes.row!.data!;
    if (rows.array.length < members.length) rows.set(new Float32Array(members.length * 2));
    const { array } = rows;
    let count = 0;
    let changed = false;
    for (const { node } of members) {
      if (bounds && !culler!.sees(node, bounds)) continue;
      changed ||= array[count] !== node.row;
      array[count++] = node.row;
    }
    if (changed) rows.change(0, count);
    return (geometry.instances = count) > 0;
  }

  protected override instanceChunks(values: InstanceValues[]): ShaderChunk[] {
    return [FETCH, ...[MATRIX_COLUMN, COLOR_COLUMN, ...values.map(({ column }) => column)].map(columnChunk)];
  }

  /** A batch has no fallback program. Its shapes report an author's shader errors, since they have the original text. */
  protected override chooseBindings(
    linked: LinkedProgram | undefined,
    wanted: DrawBindings | null,
  ): DrawBindings | null {
    if (linked && (wanted || !this.material.fragment)) this.report(linked);
    return wanted;
  }
}
