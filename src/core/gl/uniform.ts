import type { GlslType } from '../scene/shader-chunk.js';
import type { Gl } from './gpu.js';

// WebGL numbers these types in runs; each entry is a run's first number and its names.
const TYPE_RUNS: [number, string][] = [
  [0x1404, 'int uint float'],
  [0x8b50, 'vec2 vec3 vec4 ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4'],
  [0x8b5e, 'sampler2D sampler3D samplerCube - sampler2DShadow'],
  [0x8b65, 'mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3'],
  [0x8dc1, 'sampler2DArray - - sampler2DArrayShadow samplerCubeShadow uvec2 uvec3 uvec4'],
  [
    0x8dca,
    'isampler2D isampler3D isamplerCube - - isampler2DArray - - usampler2D usampler3D usamplerCube - - usampler2DArray',
  ],
];
const KINDS: Record<string, GlslType['kind']> = { i: 'int', s: 'int', u: 'uint', b: 'bool' };

export function describeType({ type, size }: WebGLActiveInfo): GlslType {
  const name = TYPE_RUNS.map(([first, names]) => names.split(' ')[type - first]).find(Boolean)!;
  const [, family, columns = 1, rows = columns] = /(vec|mat)(\d)x?(\d)?/.exec(name) ?? [];
  return {
    name,
    kind: KINDS[name[0]] ?? 'float',
    rows: +rows,
    columns: family === 'mat' ? +columns : 1,
    length: size,
  };
}

type Values = Float32Array | Int32Array | Uint32Array;

const single = [0.5];

/** One uniform of a linked program. It remembers its value, and uploads only changes. */
export class Uniform {
  readonly #values: Values;
  readonly #upload: (values: Values) => void;

  constructor(
    readonly name: string,
    readonly type: GlslType,
    upload: (values: Values) => void,
  ) {
    const Storage = type.kind === 'float' ? Float32Array : type.kind === 'uint' ? Uint32Array : Int32Array;
    this.#values = new Storage(type.rows * type.columns * type.length);
    this.#upload = upload;
  }

  /** The program must be in use. Missing numbers are 0. */
  set(value: ArrayLike<number> | number): void {
    const values = this.#values;
    const numbers = typeof value === 'number' ? ((single[0] = value), single) : value;
    const given = numbers.length;
    let changed = false;
    for (let i = 0; i < values.length; i++) {
      const before = values[i];
      values[i] = i < given ? numbers[i] : 0;
      if (values[i] !== before) changed = true;
    }
    if (changed) this.#upload(values);
  }
}

type Setter = (location: WebGLUniformLocation, ...rest: unknown[]) => void;

export function plainUploader(
  gl: Gl,
  location: WebGLUniformLocation,
  type: GlslType,
): (values: Values) => void {
  const suffix = type.kind === 'float' ? 'f' : type.kind === 'uint' ? 'ui' : 'i';
  const matrix = type.columns > 1;
  const method = `uniform${matrix ? 'Matrix' + type.name.slice(3) : type.rows}${suffix}v`;
  const setter = (gl[method as keyof Gl] as Setter).bind(gl);
  // The commonest calls are spelt out, which lets engines skip their slow way into the browser.
  if (type.name === 'mat4') return (values) => gl.uniformMatrix4fv(location, false, values as Float32Array);
  if (matrix) return (values) => setter(location, false, values);
  if (type.length > 1 || type.kind !== 'float') return (values) => setter(location, values);
  if (type.rows === 1) return (values) => gl.uniform1f(location, values[0]);
  if (type.rows === 2) return (values) => gl.uniform2f(location, values[0], values[1]);
  if (type.rows === 3) return (values) => gl.uniform3f(location, values[0], values[1], values[2]);
  return (values) => gl.uniform4f(location, values[0], values[1], values[2], values[3]);
}

/** For a member of a uniform block, whose buffer is laid out as the driver says. */
export function blockUploader(
  gl: Gl,
  buffer: WebGLBuffer,
  { rows, columns }: GlslType,
  [offset, arrayStride, matrixStride]: number[],
): (values: Values) => void {
  return (values) => {
    gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
    for (let column = 0; column * rows < values.length; column++) {
      const at = offset + Math.floor(column / columns) * arrayStride + (column % columns) * matrixStride;
      gl.bufferSubData(gl.UNIFORM_BUFFER, at, values, column * rows, rows);
    }
  };
}
