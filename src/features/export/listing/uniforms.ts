// Writes the value of each uniform: as a formula if it follows the clock or the pointer, and otherwise as numbers.
import type { GlslType } from '../../../core/scene/shader-chunk.js';
import type { ActiveUniform } from '../trace/objects.js';
import { givenUniform } from '../trace/tags.js';
import { dragListeners, mouseListeners } from './helpers.js';
import type { Listing } from './listing.js';
import type { Matrices, Place } from './matrices.js';
import { isNear, type Reader, type Sample } from './motion.js';
import { tableCode } from './tables.js';
import { arrayLiteral, float } from './text.js';

const MAX_INLINE_NUMBERS = 64;

/** The method that sets a uniform of some type from an array. */
export function uniformMethod({ kind, rows, columns, name }: GlslType): string {
  if (columns > 1) return `uniformMatrix${name.slice('mat'.length)}fv`;
  return `uniform${rows}${kind === 'float' ? 'f' : kind === 'uint' ? 'ui' : 'i'}v`;
}

/** A formula for one number at all the times sampled, if there is a simple one. */
function formulaFor(listing: Listing, samples: Sample[], values: number[]): string | undefined {
  if (values.every((value) => Object.is(value, values[0]))) return float(values[0]);
  const formulas = [
    ['time', 'time', ({ time }: Sample) => time],
    ['frame', 'frame', ({ frame }: Sample) => frame],
    ['delta', 'delta', ({ delta }: Sample) => delta],
    ['delta', '1 / delta', ({ delta }: Sample) => 1 / delta],
  ] as const;
  const [variable, code] = formulas.find(([, , value]) => isNear(samples.map(value), values)) ?? [];
  if (variable) listing.variables.add(variable);
  return code;
}

export class UniformValues {
  constructor(
    readonly matrices: Matrices,
    readonly canvasSize: readonly number[],
    readonly followsPointer: boolean,
  ) {}

  /** The call that sets a uniform. `place` is the location, or for the member of a block the buffer. */
  callFor(place: Place, uniform: ActiveUniform, index: number, name: string, location: string): string {
    const { type, block } = uniform;
    const read: Reader = ({ inputs }) => inputs.uniforms[index];
    const [value, remark = ''] = this.#valueOf(place, uniform, read, name);
    const method = uniformMethod(type);
    const array = typeof value === 'string' ? value : this.#arrayOf(place, value, type, name);
    if (block) {
      const Numbers =
        type.kind === 'float' ? 'Float32Array' : type.kind === 'uint' ? 'Uint32Array' : 'Int32Array';
      return `gl.bufferSubData(gl.UNIFORM_BUFFER, ${4 * block.offset}, new ${Numbers}(${array})); // ${name}`;
    }
    if (type.columns > 1) return `gl.${method}(${location}, false, ${array});${remark}`;
    if (type.length > 1 || typeof value === 'string') return `gl.${method}(${location}, ${array});${remark}`;
    return `gl.${method.slice(0, -1)}(${location}, ${value.join(', ')});${remark}`;
  }

  #arrayOf({ draw }: Place, parts: string[], { rows }: GlslType, name: string): string {
    const literal = arrayLiteral(parts, rows > 1 ? rows : 16);
    if (parts.length <= MAX_INLINE_NUMBERS || parts.some((part) => isNaN(+part))) return literal;
    return this.matrices.listing.store(
      `${name} values`,
      literal,
      new Set(draw.origin && [draw.origin.element]),
    );
  }

  /** Gives an expression for each number or one for them all, and perhaps a comment. */
  #valueOf(
    place: Place,
    { name: compiled, type }: ActiveUniform,
    read: Reader,
    name: string,
  ): [string[] | string, string?] {
    const { listing, motion } = this.matrices;
    const { draw, samples } = place;
    const value = read(draw);
    const numbers = value.map(type.kind === 'float' ? float : String);
    const isBuiltIn = !!draw.origin && !givenUniform(draw.origin.node, compiled);
    const moves = samples.length > 1;
    if (isBuiltIn && /^[iu]?_?(date|hover)$/i.test(name)) return [numbers, ' // Frozen.'];
    if (isBuiltIn && moves && this.followsPointer && /^[iu]?_?mouse$/i.test(name))
      return [this.#pointer(place, name, value)];
    if (isBuiltIn && /resolution$/i.test(name) && isNear(value.slice(0, 2), this.canvasSize))
      return [['canvas.width', 'canvas.height', ...numbers.slice(2)]];

    const isSquare = type.columns > 2 && value.length === type.columns ** 2;
    const product = isBuiltIn && isSquare && this.matrices.codeFor(place, read, type.columns);
    if (product) return [product];
    if (samples.every((sample) => read(sample.draw) === value)) return [numbers];
    const formulas = value.map((_, i) =>
      formulaFor(
        listing,
        samples,
        samples.map((sample) => read(sample.draw)[i]),
      ),
    );
    if (formulas.every((each) => each !== undefined)) return [formulas];
    const table = tableCode(listing, motion, draw, read, name.replace(/^u_/, ''));
    return table
      ? [table]
      : [formulas.map((each, i) => each ?? numbers[i]), ' // Frozen: in the scene, it changes.'];
  }

  #pointer({ draw }: Place, name: string, value: readonly number[]): string[] {
    const { listing } = this.matrices;
    const size = draw.state.get('viewport')!.args.slice(2) as number[];
    const factors = isNear(size, this.canvasSize) ? ['canvas.width', 'canvas.height'] : size;
    const variable = name === 'iMouse' ? 'drag' : 'mouse';
    const isScaled = (i: number): boolean => name !== 'mouse' && (i < 2 || variable === 'drag');
    if (!listing.variables.has(variable)) {
      const start = [...value, 0]
        .slice(0, variable === 'drag' ? 4 : 3)
        .map((part, i) => float(isScaled(i) ? part / size[i % 2] : part));
      const listeners = variable === 'drag' ? dragListeners : mouseListeners;
      listing.setup.push({
        lines: [listeners(arrayLiteral(start, 4))],
        users: new Set([draw.origin!.element]),
      });
      listing.variables.add(variable);
      listing.helpers.add('placeOf');
    }
    const count = variable === 'drag' ? 4 : name === 'mouse' ? 2 : 3;
    return value.map((_, i) =>
      i >= count ? '0' : `${variable}[${i}]${isScaled(i) ? ` * ${factors[i % 2]}` : ''}`,
    );
  }
}
