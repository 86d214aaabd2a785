import type { Sampled, TextureAcquirer } from '../../core/gl/texture.js';
import { TextureSource, type Format, type Sampling } from '../../core/scene/texture-source.js';
import { idOf } from '../../core/scene/types.js';
import type { NumberArray, NumberList } from '../../core/values/numbers.js';
import { channelCount, CHANNELS } from './data-formats.js';
import { DataTexture } from './data-upload.js';
import { isBytes, nestings } from './texels.js';

/** Past this, a browser can lose its GPU process. */
const MAX_MEBIBYTES = 512;

export interface DataSize {
  width?: number;
  height?: number;
  /** How many layers there are, if it is a 3D texture or a texture array. */
  depth?: number;
}

const acquireData: TextureAcquirer = (gpu, lease, source, storage, { wrapR = 'repeat' }): Sampled => {
  const key = `data ${idOf(source)} ${Object.values(storage).join()}`;
  const texture = lease.hold(key, () => new DataTexture(gpu, source, storage));
  // Integers cannot be filtered.
  const integer = storage.sampler[0] !== 's';
  return {
    bind: (unit, mipmaps) => texture.bind(unit, mipmaps && !integer),
    parameters: {
      ...(integer && { 'min-filter': 'nearest', 'mag-filter': 'nearest' }),
      ...(storage.kind === '3d' && { 'wrap-r': wrapR }),
    },
  };
};

/** Numbers that are converted only as they are uploaded, since the sampler that reads them decides their format. */
export class DataSource extends TextureSource {
  values: NumberArray = [];
  depth: number | undefined;
  override acquire = acquireData;
}

/** The width and height that nested arrays give, if their rows hold whole texels. */
function nestedSize(values: NumberArray, channels: number, depth?: number): [number, number] | undefined {
  const [rows, items] = nestings.get(values) ?? [];
  if (!rows || !items) return undefined;
  const inner = values.length / rows / items;
  // The outermost arrays are layers, or else the rows of one layer after another.
  if (inner > 1) return rows === depth ? [inner / channels, items] : [items, rows / (depth ?? 1)];
  // With a format of as many channels, each inner array is one texel.
  return channels > 1 && channels === items ? undefined : [items / channels, rows / (depth ?? 1)];
}

/** A picture made of an author's numbers. It stays the same picture, and so keeps its texture. */
export class DataPicture {
  #source: DataSource | undefined;
  #list: NumberList | undefined;
  #layout = '';

  /** Fills in the sampling's format and type from the numbers. */
  read(list: NumberList, { width, height, depth }: DataSize, sampling: Sampling): TextureSource | null {
    const { values } = list;
    if (!values.length) return null;
    const type = (sampling.type ??= isBytes(values) ? 'unsigned-byte' : 'float');
    const packed = type.includes('short');
    const perLayer = values.length / (depth ?? 1);
    const formatOf = (texels: number): Format | undefined =>
      Object.keys(CHANNELS)[perLayer / texels - 1] as Format;
    const size =
      nestedSize(values, sampling.format && !packed ? channelCount(sampling.format) : 1, depth) ??
      (depth && formatOf(depth * depth) ? [depth, depth] : undefined);
    if (size && (width ?? size[0]) === size[0] && (height ?? size[1]) === size[1]) [width, height] = size;
    const format = (sampling.format ??= (!packed && formatOf(width! * height!)) || 'rgba');
    const perTexel = packed ? 1 : channelCount(format);
    const texels = perLayer / perTexel;
    width ??= texels / (height ?? 1);
    height ??= texels / width;
    const shape = [width, height, depth ?? []].flat().join('×');
    if (width * height !== texels || width % 1 || height % 1) {
      throw new Error(
        `${values.length} numbers do not fill ${shape} texels of ${perTexel}; check width, height and format`,
      );
    }
    const bytes = type === 'float' ? 16 : type === 'half-float' ? 8 : perTexel;
    if (depth && texels * depth * bytes > MAX_MEBIBYTES * 2 ** 20)
      throw new Error(`${shape} texels of ${type} are over the limit of ${MAX_MEBIBYTES} MiB`);

    const kind = depth ? '3d' : '2d';
    if (this.#source?.kind !== kind) this.#source = new DataSource(kind);
    const layout = [shape, type, format].join();
    if (list !== this.#list || layout !== this.#layout)
      Object.assign(this.#source, { values, depth }).set([], width, height);
    this.#list = list;
    this.#layout = layout;
    sampling.wrapS ??= 'repeat';
    sampling.wrapT ??= 'repeat';
    return this.#source;
  }
}
