import { modeName } from '../../export/trace/constants.js';
import type { Call } from '../../export/trace/intercept.js';
import type { Draw } from '../../export/trace/objects.js';

/** The points, lines or triangles that a draw makes of its vertices. */
export class Primitives {
  readonly mode: string;
  /** How many vertices each has. */
  readonly size: number;
  readonly kind: 'point' | 'line' | 'triangle';
  /** In one instance. */
  readonly count: number;
  readonly instances: number;
  /** The indices that the draw reads, if it has any. */
  readonly indices: ArrayLike<number> | undefined;
  readonly #draw: Draw;
  readonly #isList: boolean;
  readonly #vertexCount: number;

  constructor(draw: Draw) {
    const { name, inputs } = (this.#draw = draw);
    const args = draw.args as number[];
    const data = name.includes('Elements') ? inputs.vertexArray.indices!.data : undefined;
    const count = (this.#vertexCount = args[data ? 1 : 2]);
    const first = data ? args[3] / data.BYTES_PER_ELEMENT : 0;
    this.indices = data?.subarray(first, first + count);
    this.mode = modeName(args[0]);
    this.size = this.mode.startsWith('TRIANGLE') ? 3 : this.mode.startsWith('LINE') ? 2 : 1;
    this.kind = (['point', 'line', 'triangle'] as const)[this.size - 1];
    this.instances = name.endsWith('Instanced') ? args.at(-1)! : 1;
    this.#isList = !this.mode.includes('_');
    const inStrip = this.mode === 'LINE_LOOP' ? count : count - this.size + 1;
    this.count = this.#isList ? Math.floor(count / this.size) : Math.max(0, inStrip);
  }

  /** The numbers of one's vertices. Empty where an index ends one strip and starts the next. */
  verticesOf(primitive: number): number[] {
    const { size, indices } = this;
    const restart = indices && 2 ** (8 * (indices as Uint16Array).BYTES_PER_ELEMENT) - 1;
    const vertices = Array.from({ length: size }, (_, corner) => {
      const isHub = this.mode === 'TRIANGLE_FAN' && !corner;
      const at = isHub ? 0 : ((this.#isList ? primitive * size : primitive) + corner) % this.#vertexCount;
      return indices ? indices[at] : (this.#draw.args[1] as number) + at;
    });
    return vertices.includes(restart!) ? [] : vertices;
  }

  /** The call that draws only the first so many, of the first so many instances. */
  callFor(count: number, instances: number): Call {
    const [mode, first, type, offset] = this.#draw.args as number[];
    const vertices =
      count === this.count ? this.#vertexCount : this.#isList ? count * this.size : count + this.size - 1;
    // Part of a loop is a strip, which comes next in WebGL's numbers.
    const partMode = mode + +(this.mode === 'LINE_LOOP' && count < this.count);
    return this.indices
      ? { name: 'drawElementsInstanced', args: [partMode, vertices, type, offset, instances] }
      : { name: 'drawArraysInstanced', args: [partMode, first, vertices, instances] };
  }
}
