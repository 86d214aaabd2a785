// Reads the uniforms that a shader declares, with the defaults and ranges that their comments give.
import { uniformComments } from '../../../src/features/glsl/defaults.js';
import { inspectShader } from '../../../src/features/glsl/inspect.js';

export interface Uniform {
  name: string;
  /** `bool`, `int`, `uint`, `float`, or a vector of numbers such as `vec3`. */
  type: string;
  /** As an attribute would give it: numbers with spaces between them, `true`, `false` or a CSS colour. */
  value?: string;
  range?: [min: number, max: number];
}

const TYPE = /^(bool|u?int|float|[iu]?vec[234])$/;
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const RANGE = new RegExp(String.raw`\bin\s+(${NUMBER})\s*\.\.\s*(${NUMBER})`, 'i');

/** How many numbers a uniform of this type holds. */
export const sizeOf = (type: string): number => Number(/\d/.exec(type) ?? 1);

/** The numbers of a value, or nothing if it is not a list of numbers. */
export function numbersOf(value: string): number[] | undefined {
  const numbers = value.match(/[^\s,[\]]+/g)?.map(Number);
  return numbers?.every(Number.isFinite) ? numbers : undefined;
}

/** Reads the end of a comment such as `// = 0.5 in 0..2`. */
function readRange(comment = ''): Uniform['range'] {
  const [min, max] = RANGE.exec(comment)?.slice(1).map(Number) ?? [];
  return min < max ? [min, max] : undefined;
}

/** Every uniform of numbers, as the library reads it. `isArray` tells those that no single control can set. */
export function readUniforms(glsl: string): (Uniform & { isArray: boolean })[] {
  const shader = { code: glsl, lines: [] };
  return inspectShader(shader, 'fragment').uniforms.flatMap(({ name, type, isArray }) => {
    const comment = uniformComments(shader).get(name);
    return TYPE.test(type)
      ? { name, type, isArray, value: comment?.value, range: readRange(comment?.text) }
      : [];
  });
}

/** The uniforms that a control can set. Arrays, matrices, structs and samplers are left out. */
export const parseUniforms = (glsl: string): Uniform[] =>
  readUniforms(glsl).filter(({ isArray }) => !isArray);

/** The attribute that sets a uniform. */
export const attributeFor = (name: string): string => (name.startsWith('u_') ? name : `uniform-${name}`);
