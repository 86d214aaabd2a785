// A draw's vertices and indices as tables, read from the buffers as the GPU reads them.
import type { ComponentChild } from 'preact';
import type { TypedArray } from '../../../core/scene/types.js';
import type { AttributeInput, Draw } from '../../export/trace/objects.js';
import { Primitives } from '../gpu/primitives.js';
import type { Snapshot } from '../gpu/snapshot.js';
import { Pager } from '../ui/pager.js';
import { count, note, numbers, plural, section, table } from '../ui/parts.js';
import { valueCell } from './pixel-findings.js';

const ROWS = 12;

interface Column {
  name: string;
  length: number;
  read(row: number): number[];
}

function columnOf(name: string, { call, buffer }: AttributeInput): Column {
  const { data } = buffer!;
  const bytes = data.BYTES_PER_ELEMENT;
  const size = call.args[1] as number;
  const [stride, offset] = (call.args.slice(-2) as number[]).map((each) => each / bytes);
  const isSigned = data instanceof Int8Array || data instanceof Int16Array || data instanceof Int32Array;
  const largest =
    call.args[3] === true && !(data instanceof Float32Array) ? 2 ** (8 * bytes - +isSigned) - 1 : 1;
  const step = stride || size;
  return {
    name,
    length: Math.floor((data.length - offset - size) / step) + 1,
    read: (row) =>
      Array.from(data.subarray(offset + row * step, offset + row * step + size), (value) => value / largest),
  };
}

export class BufferTables {
  readonly #pagers = new Map<string, Pager>();

  render(snapshot: Snapshot, draw: Draw, redraw: () => void): ComponentChild {
    const { vertexArray, constants } = draw.inputs;
    const primitives = new Primitives(draw);
    const nameOf = ({ name, column }: AttributeInput): string =>
      snapshot.nameOf(draw, name) + (column ? `[${column}]` : '');
    const columns = (perInstance: boolean): Column[] =>
      vertexArray.inputs
        .filter(({ divisor }) => !!divisor === perInstance)
        .map((input) => columnOf(nameOf(input), input));
    const paged = (
      title: string,
      [one, many]: string[],
      all: Column[],
      ...more: ComponentChild[]
    ): ComponentChild => {
      if (!all.length) return null;
      const pager = this.#pagers.get(title) ?? this.#pagers.set(title, new Pager(many, ROWS)).get(title)!;
      const length = Math.min(...all.map((column) => column.length));
      const rows = pager
        .indices(length)
        .map((row) => [count(row), ...all.map(({ name, read }) => valueCell(name, read(row)))]);
      const heads = [one[0].toUpperCase() + one.slice(1), ...all.map(({ name }) => name)];
      return section(
        title,
        note(plural(length, one, many), ...more),
        table(title, heads, rows),
        pager.render(length, redraw),
      );
    };
    const fixed = constants.map((input) =>
      note(
        `${nameOf(input)} has no buffer. It is `,
        numbers(input.call.args.slice(1) as number[]),
        ' for every vertex.',
      ),
    );
    const made = `, drawn as ${plural(primitives.count, primitives.kind)}${primitives.instances > 1 ? `, ${count(primitives.instances)} times over` : ''}.`;
    const corners = {
      name: 'Vertices',
      length: primitives.count,
      read: (row: number) => primitives.verticesOf(row),
    };
    // A wide line and the like keep their points in a texture.
    const texels = draw.textures.flatMap(({ texture, name }) => {
      const data = texture?.uploads[0]?.args.find((arg) => arg instanceof Float32Array) as
        TypedArray | undefined;
      const read = (row: number): number[] => [...data!.subarray(4 * row, 4 * row + 4)];
      return data && !vertexArray.inputs.length
        ? { name: snapshot.nameOf(draw, name), length: data.length / 4, read }
        : [];
    });
    return [
      paged('Vertices', ['vertex', 'vertices'], columns(false), made) ??
        section(
          'Vertices',
          note(`The vertex shader works its vertices out from gl_VertexID. They are${made.slice(1)}`),
        ),
      fixed.length > 0 && section('Constant attributes', fixed),
      paged('Instances', ['instance', 'instances'], columns(true)),
      primitives.indices && paged('Indices', [primitives.kind, `${primitives.kind}s`], [corners]),
      texels.map((column) => paged(`Texels of ${column.name}`, ['texel', 'texels'], [column])),
    ];
  }
}
