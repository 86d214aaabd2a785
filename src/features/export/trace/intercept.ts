import type { Gl } from '../../../core/gl/gpu.js';

/** One call of a method of WebGL. */
export interface Call {
  name: string;
  args: readonly unknown[];
}

/** Gets each call, with a function that really makes it. What it returns is the call's result. */
export type Interceptor = (call: Call, proceed: () => unknown) => unknown;

type Methods = Record<string, (...args: unknown[]) => unknown>;

export const invoke = (gl: Gl, { name, args }: Call): unknown => (gl as unknown as Methods)[name](...args);

export const isDraw = ({ name }: Call): boolean => /^draw(Arrays|Elements|RangeElements)/.test(name);

/** Routes the calls of one context through an interceptor, apart from its own. Returns a function that stops it. */
export function intercept(gl: Gl, interceptor: Interceptor): () => void {
  const own = gl as unknown as Methods;
  const inherited = Object.getPrototypeOf(gl) as Methods;
  const names = Object.keys(inherited).filter((name) => typeof own[name] === 'function');
  let passes = false;
  for (const name of names) {
    own[name] = (...args) => {
      const proceed = (): unknown => inherited[name].apply(gl, args);
      if (passes) return proceed();
      passes = true;
      try {
        return interceptor({ name, args }, proceed);
      } finally {
        passes = false;
      }
    };
  }
  return () => {
    // Someone may have kept a bound method.
    passes = true;
    for (const name of names) delete own[name];
  };
}
