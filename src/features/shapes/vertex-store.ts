import { VertexData, type Usage } from '../../core/scene/geometry.js';
import type { TypedArray } from '../../core/scene/types.js';
import type { NumberArray, NumberList } from '../../core/values/numbers.js';

export const toFloats = (values: NumberArray): Float32Array =>
  values instanceof Float32Array ? values : new Float32Array(values);

interface Entry {
  list: NumberList;
  convert: unknown;
  data: VertexData;
}

/** An element's buffers. Each is filled again only when its list is assigned again. */
export class VertexStore {
  usage: Usage | undefined;
  readonly #entries: Record<string, Entry | undefined> = {};

  take(key: string, list: NumberList, convert: (values: NumberArray) => TypedArray = toFloats): VertexData {
    let entry = this.#entries[key];
    if (entry?.list !== list || entry.convert !== convert) {
      const array = convert(list.values);
      entry?.data.set(array);
      this.#entries[key] = entry = { list, convert, data: entry?.data ?? new VertexData(array) };
    }
    entry.data.usage = this.usage;
    return entry.data;
  }
}
