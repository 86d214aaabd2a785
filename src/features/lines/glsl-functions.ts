/** A float, a vector or a matrix. Booleans are 0 and 1. */
export type Value = number | number[];

export type Operation = (...operands: Value[]) => Value;

/** Makes a function of numbers take vectors too, a component at a time. */
export const componentwise =
  (operate: (...numbers: number[]) => number | boolean): Operation =>
  (...operands) =>
    operands
      .find(Array.isArray)
      ?.map(
        (_, i) => +operate(...operands.map((operand) => (Array.isArray(operand) ? operand[i] : operand))),
      ) ?? +operate(...(operands as number[]));

const clamp = (x: number, min: number, max: number): number => Math.min(Math.max(x, min), max);
const product = componentwise((a, b) => a * b);
const difference = componentwise((a, b) => a - b);
const dot = (a: Value, b: Value): number => [product(a, b)].flat().reduce((sum, part) => sum + part);
const length = (a: Value): number => Math.sqrt(dot(a, a));
const vector =
  (size: number): Operation =>
  (...operands) => {
    const parts = operands.flat();
    return Array.from({ length: size }, (_, i) => parts[i] ?? parts[0]);
  };

/** Column by column. Its class survives `map`, and so sums and multiples of it. */
class Matrix extends Array<number> {}

const matrix =
  (side: number): Operation =>
  (...operands) => {
    const parts = operands.flat();
    return Matrix.from({ length: side * side }, (_, i) =>
      parts.length > 1 ? parts[i] : i % (side + 1) ? 0 : parts[0],
    );
  };

/** GLSL's `*`, which is the product of linear algebra where a matrix meets another or a vector. */
export const multiply: Operation = (a, b) => {
  const square = [a, b].find((operand) => operand instanceof Matrix);
  if (!square || !Array.isArray(a) || !Array.isArray(b)) return product(a, b);
  const side = Math.sqrt(square.length);
  const rows = a.length / side;
  return (a.length < b.length ? a : b).map((_, at) => {
    let sum = 0;
    for (let i = 0; i < side; i++) sum += a[i * rows + (at % rows)] * b[Math.floor(at / rows) * side + i];
    return sum;
  });
};

const cross = (a: number[], b: number[]): number[] =>
  a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

const IN_MATH =
  'abs acos acosh asin asinh atanh ceil cos cosh exp floor log log2 max min pow round sign sin sinh sqrt tan tanh trunc';

const OF_NUMBERS: Record<string, (...numbers: number[]) => number> = {
  ...Object.fromEntries(IN_MATH.split(' ').map((name) => [name, Math[name as 'abs']])),
  atan: (y, x = 1) => Math.atan2(y, x),
  clamp,
  degrees: (x) => (x * 180) / Math.PI,
  exp2: (x) => 2 ** x,
  float: (x) => x,
  fract: (x) => x - Math.floor(x),
  int: Math.trunc,
  inversesqrt: (x) => x ** -0.5,
  mix: (a, b, share) => a + (b - a) * share,
  mod: (x, y) => x - y * Math.floor(x / y),
  radians: (x) => (x * Math.PI) / 180,
  smoothstep(from, to, x) {
    const share = clamp((x - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
  },
  step: (edge, x) => +(x >= edge),
};

/** GLSL's functions of floats, vectors and matrices, in doubles. */
export const FUNCTIONS = new Map<string, Operation>([
  ...Object.entries(OF_NUMBERS).map(([name, operate]) => [name, componentwise(operate)] as const),
  ['cross', cross as Operation],
  ['distance', (a, b) => length(difference(a, b))],
  ['dot', dot],
  ['length', length],
  ['mat2', matrix(2)],
  ['mat3', matrix(3)],
  ['mat4', matrix(4)],
  ['normalize', (a) => product(a, 1 / length(a))],
  ['vec2', vector(2)],
  ['vec3', vector(3)],
  ['vec4', vector(4)],
]);
