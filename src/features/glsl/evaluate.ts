import type { Token } from './tokens.js';

/** Binary operators, from the loosest to the tightest. */
const LEVELS: Record<string, (a: number, b: number) => number | boolean>[] = [
  { '||': (a, b) => !!(a || b) },
  { '&&': (a, b) => !!(a && b) },
  { '|': (a, b) => a | b },
  { '^': (a, b) => a ^ b },
  { '&': (a, b) => a & b },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b },
  { '<<': (a, b) => a << b, '>>': (a, b) => a >> b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => (a / b) | 0, '%': (a, b) => a % b },
];

/** Nothing real is longer, and this bounds the recursion. */
const MAX_TOKENS = 400;

/** The value of an integer expression, as in `#if`. What is malformed counts as 0: the compiler reports it. */
export function evaluate(tokens: readonly Token[]): number {
  const rest = tokens
    .slice(0, MAX_TOKENS)
    .map((token) => token.text)
    .reverse();

  const operand = (): number => {
    const text = rest.pop() ?? '';
    if (text === '!') return +!operand();
    if (text === '-') return -operand();
    if (text !== '(') return parseInt(text) || 0;
    const value = expression(0);
    rest.pop();
    return value;
  };

  const expression = (level: number): number => {
    const operators = LEVELS[level];
    if (!operators) return operand();
    let value = expression(level + 1);
    while (Object.hasOwn(operators, rest.at(-1)!)) {
      value = +operators[rest.pop()!](value, expression(level + 1));
    }
    return value;
  };

  return expression(0);
}
