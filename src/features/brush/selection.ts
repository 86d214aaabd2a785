import { mat4 } from 'gl-matrix';
import { IDENTITY, newMatrix, type Matrix } from '../../core/scene/matrix.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { TextureSource, type Texture } from '../../core/scene/texture-source.js';
import { EMPTY, selections, type GlPlot, type Rows } from '../shapes/plot.js';

/** The texture holds a bit for each row, in lines of this many texels. */
const WIDTH = 1024;
const ROWS_PER_LINE = 32 * WIDTH;

/** Dimmed shapes turn grey as well as faint, since faint points add up to their colour where they are dense. */
const DIMMING: ShaderChunk = {
  phase: 'output',
  modern: true,
  varyings: ['float gle_dimmed'],
  vertexHeader: 'uniform sampler2D gle_selected; uniform highp ivec2 gle_selectedRows;',
  vertexEnd: /* glsl */ `
    #ifndef GLE_ROW
    #define GLE_ROW gl_VertexID
    #endif
    int gle_bit = GLE_ROW + gle_selectedRows.x;
    vec4 gle_bytes = texelFetch(gle_selected, ivec2(gle_bit >> 5 & ${WIDTH - 1}, gle_bit / ${ROWS_PER_LINE}), 0);
    gle_dimmed = gle_bit < gle_selectedRows.y ? float(~int(gle_bytes[gle_bit >> 3 & 3] * 255. + .5) >> (gle_bit & 7) & 1) : 1.;`,
  fragmentEnd:
    'gle_color = mix(gle_color, vec4(mix(gle_color.rgb, vec3(.6), .8), gle_color.a * .25), gle_dimmed);',
};

/** Some rows of a table, or some vertices of a shape. While it stands, every shape that draws them dims the rest. */
export class Selection {
  readonly #shape: GlPlot;
  readonly #source: object;
  readonly #length: number;
  readonly #bits: Uint8Array;
  readonly #chunk: ShaderChunk;

  constructor(shape: GlPlot) {
    const table = shape.plot?.table;
    const length = (this.#length = table?.length ?? shape.series[0].points.length / shape.series[0].size);
    const lines = Math.ceil(length / ROWS_PER_LINE) || 1;
    const texture: Texture = {
      source: new TextureSource().set([(this.#bits = new Uint8Array(4 * WIDTH * lines))], WIDTH, lines),
      sampling: { minFilter: 'nearest', magFilter: 'nearest' },
    };
    const dropped = table?.dropped ?? 0;
    [this.#shape, this.#source] = [shape, shape.source!];
    this.#chunk = {
      ...DIMMING,
      uniforms: {
        gle_selected: () => texture,
        // Points count slots and lines count rows. Either way, rows may have been dropped since.
        gle_selectedRows: ({ node }) => [
          table
            ? table.dropped - dropped - (node.shape!.geometry!.attributes.poolStart ? table.first : 0)
            : 0,
          length,
        ],
      },
    };
  }

  /** Whether it has been replaced by neither another selection nor other data. */
  get stands(): boolean {
    return this.#shape.source === this.#source && selections.get(this.#source) === this.#chunk;
  }

  get indices(): number[] {
    const bits = this.#bits;
    const indices: number[] = [];
    for (let row = 0; row < this.#length; row++) if (bits[row >> 3] & (1 << (row & 7))) indices.push(row);
    return indices;
  }

  /** Adds the rows that a shape draws where `isInside` holds, once they have been through its scales and `view`. */
  add(shape: GlPlot, isInside: (x: number, y: number) => boolean, view: Matrix = IDENTITY): void {
    const { sceneNode: node, plot, series } = shape;
    const { world } = node;
    const axes = node.pass!.scales?.axes;
    const bits = this.#bits;
    const firstSlot = plot?.table.first ?? 0;
    const [colors, sizes] = plot?.values.map((data) => data?.array) ?? [];
    const m = axes ? view : (mat4.multiply(newMatrix(), view, world) as Matrix);
    for (const { points, size, first, end, slots } of series) {
      for (let vertex = first; vertex < end; vertex++) {
        let x = points[vertex * size];
        let y = points[vertex * size + 1];
        let z = size > 2 ? points[vertex * size + 2] : 0;
        if (axes) {
          const across = world[0] * x + world[4] * y + world[8] * z + world[12];
          const up = world[1] * x + world[5] * y + world[9] * z + world[13];
          z = axes[2].forward(world[2] * x + world[6] * y + world[10] * z + world[14]);
          x = axes[0].forward(across);
          y = axes[1].forward(up);
        }
        const w = m[3] * x + m[7] * y + m[11] * z + m[15];
        const across = m[0] * x + m[4] * y + m[8] * z + m[12];
        if (!(w > 0) || !isInside(across / w, (m[1] * x + m[5] * y + m[9] * z + m[13]) / w)) continue;
        const slot = slots ? slots[vertex] : vertex;
        const row = slot - firstSlot;
        if (colors?.[slot] !== EMPTY && sizes?.[slot] !== EMPTY) bits[row >> 3] |= 1 << (row & 7);
      }
    }
  }

  show(): void {
    selections.set(this.#source, this.#chunk);
    this.#announce();
  }

  remove(): void {
    if (selections.get(this.#source) === this.#chunk && selections.delete(this.#source)) this.#announce();
  }

  #announce(): void {
    (this.#source as Partial<Rows>).announce?.();
    this.#shape.requestUpdate();
  }
}
