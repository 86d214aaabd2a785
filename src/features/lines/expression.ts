import { componentwise, FUNCTIONS, multiply, type Operation, type Value } from './glsl-functions.js';
import { parseText } from '../../core/values/scalars.js';
import { refuse, tidy } from '../../core/values/text.js';

export type Variables = Record<string, number>;
export type Expression = (variables: Variables) => Value;

const TOKEN = /\.?\d[\d.]*(e[-+]?\d+)?f?|\.?[a-z_]\w*|&&|\|\||\^\^|[<>=!]=|\S/gi;

/** Binary operators, from the loosest to the tightest. */
const LEVELS: Record<string, Operation>[] = [
  { '||': componentwise((a, b) => a || b) },
  { '^^': componentwise((a, b) => a !== b) },
  { '&&': componentwise((a, b) => a && b) },
  { '==': componentwise((a, b) => a === b), '!=': componentwise((a, b) => a !== b) },
  {
    '<': componentwise((a, b) => a < b),
    '>': componentwise((a, b) => a > b),
    '<=': componentwise((a, b) => a <= b),
    '>=': componentwise((a, b) => a >= b),
  },
  { '+': componentwise((a, b) => a + b), '-': componentwise((a, b) => a - b) },
  { '*': multiply, '/': componentwise((a, b) => a / b) },
];

const PREFIXES = new Map<string, Operation>([
  ['-', componentwise((a) => -a)],
  ['+', (a) => a],
  ['!', (a) => +!a],
]);

const apply =
  (operation: Operation, ...operands: Expression[]): Expression =>
  (variables) =>
    operation(...operands.map((operand) => operand(variables)));

function swizzle(letters: string): Operation {
  const picks = [...letters].map((letter) => 'xyzwrgbastpq'.indexOf(letter) % 4);
  return (vector) => {
    const parts = picks.map((pick) => (vector as number[])[pick]);
    return parts.length > 1 ? parts : parts[0];
  };
}

/**
 * A GLSL expression of floats, vectors and matrices, as a function that works it out in doubles. A content security policy
 * may forbid `eval`, so it is made of closures. Throws for what it does not know.
 */
export function compileExpression(text: string, isVariable: (name: string) => boolean): Expression {
  const rest = [...(text.match(TOKEN) ?? [])].reverse();
  const take = (token: string): boolean => rest.at(-1) === token && !!rest.pop();
  const fail = (token = rest.at(-1)): never =>
    refuse(text, token ? `has an unknown "${token}"` : 'ends too soon');
  const before = <T>(parsed: T, closer: string): T => (take(closer) ? parsed : fail());

  const primary = (): Expression => {
    const token = rest.pop() ?? fail();
    const number = +token.replace(/f$/i, '');
    const operation = FUNCTIONS.get(token);
    if (token === '(') return before(conditional(), ')');
    if (/\d/.test(token) && number >= 0) return () => number;
    if (isVariable(token)) return (variables) => variables[token];
    if (!operation || !take('(')) return fail(token);
    const operands = [conditional()];
    while (take(',')) operands.push(conditional());
    return before(apply(operation, ...operands), ')');
  };

  const unary = (): Expression => {
    if (PREFIXES.has(rest.at(-1)!)) return apply(PREFIXES.get(rest.pop()!)!, unary());
    let operand = primary();
    while (/^\.[a-z]/.test(rest.at(-1) ?? '')) operand = apply(swizzle(rest.pop()!.slice(1)), operand);
    return operand;
  };

  const binary = (level: number): Expression => {
    const operators = LEVELS[level];
    if (!operators) return unary();
    let left = binary(level + 1);
    while (Object.hasOwn(operators, rest.at(-1)!))
      left = apply(operators[rest.pop()!], left, binary(level + 1));
    return left;
  };

  const conditional = (): Expression => {
    const test = binary(0);
    return take('?')
      ? apply((a, b, c) => (a ? b : c), test, before(conditional(), ':'), conditional())
      : test;
  };

  const expression = conditional();
  return rest.length ? fail() : expression;
}

/** An attribute's GLSL expression, with what is pasted from mathematics or JavaScript put right. */
export function parseExpression(value: unknown): string {
  const text = tidy(parseText(value))
    .replace(/\s+/g, ' ')
    .replace(/π/g, 'PI')
    .replace(/\bMath\./g, '');
  if (/(?<!\^)\^(?!\^)|\*\*/.test(text)) refuse(value, 'has a power: GLSL writes t * t, or pow(t, 2)');
  if (!/^[ -~]+$/.test(text) || /[;{}#]/.test(text)) refuse(value, 'is not a GLSL expression');
  return text;
}
