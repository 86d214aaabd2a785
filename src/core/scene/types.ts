export type Vec3 = [number, number, number];

/** Straight (not premultiplied) sRGB and alpha, each from 0 to 1. */
export type Rgba = [number, number, number, number];

export type TypedArray =
  Float32Array | Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array;

/** Anything that a picture can depend on. Its version differs after each change. */
export interface Signal {
  readonly version: number;
}

/** Whoever made a node or a shader, and reports its errors. */
export interface Owner {
  /** Reports the current error for a topic, or clears it. */
  report(topic: string, problem?: Error): void;
  warn(message: string): void;
}

const ids = new WeakMap<object, number>();
let lastId = 0;

/** A number that stands for an object in a cache key. */
export function idOf(object: object | undefined): number {
  if (!object) return 0;
  let id = ids.get(object);
  if (!id) ids.set(object, (id = ++lastId));
  return id;
}

/** The array itself if it is long enough, or else a copy with room to spare. */
export function atLeast<T extends TypedArray | Float64Array>(array: T, length: number, slack = 1.5): T {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.ceil(length * slack));
  longer.set(array);
  return longer;
}
