// Loads on demand, so that a page without a model pays for none of this.
import { loadError } from '../../core/dom/fetch.js';
import type { Owner } from '../../core/scene/types.js';
import { Files, nameOf, type LoadOptions } from './files.js';
import { readGltf } from './gltf.js';
import { loadCode } from './load-code.js';
import { memo } from './memo.js';
import { ModelInstance } from './model-instance.js';
import type { ModelData } from './types.js';

export interface Model {
  readonly animations: string[];
  readonly variants: string[];
  readonly materials: string[];
  /** The place of the first part with each name. */
  readonly nodes: ReadonlyMap<string, number>;
  readonly ignored: string[];
  /** What went wrong without keeping it from being drawn, such as a missing picture. */
  readonly fault: Error | undefined;
  /** The numbers of the variants that can be shown at once. -1 stands for the file's own materials. */
  readonly loadedVariants: ReadonlySet<number>;
  /** Resolves with the fault in its pictures, if there is one. */
  loadVariant(index: number): Promise<Error | undefined>;
  createInstance(owner: Owner): ModelInstance;
}

/** The format is told from the content, since a `blob:` URL or a download link has no extension. */
async function readData(url: string, response: Response, files: Files): Promise<ModelData> {
  const bytes = await files.read(response);
  const start = new TextDecoder().decode(bytes.subarray(0, 1024));
  const binary = start.startsWith('glTF');
  if (binary || start.trimStart().startsWith('{')) return readGltf(url, bytes, binary, files);
  const { readObj } = await loadCode(import(/* lazy */ './obj.js'));
  return readObj(url, bytes, files);
}

export async function readModel(input: Response | Blob[], options: LoadOptions): Promise<Model> {
  const local = Array.isArray(input);
  const files = new Files(options, local ? input : []);
  const url = local ? files.mainUrl() : input.url;
  const data = await readData(url, local ? await files.open(url) : input, files).catch(
    ({ name, message }: Error) => {
      // The errors that the readers mean to raise are plain ones.
      throw loadError(nameOf(url), name === 'Error' ? message : `it is broken (${message})`);
    },
  );
  const nodes = new Map<string, number>();
  data.parts.forEach(({ name }, part) => name && !nodes.has(name) && nodes.set(name, part));
  const namesOf = (list: { name: string }[]): string[] => list.map(({ name }) => name);
  const loadedVariants = new Set([-1]);
  return {
    animations: namesOf(data.clips),
    variants: namesOf(data.variants),
    materials: [...new Set(namesOf(data.materials))].filter(Boolean),
    nodes,
    ignored: data.ignored,
    fault: files.takeFault(),
    loadedVariants,
    loadVariant: memo(async (index: number) => {
      await data.variants[index]?.load().catch(files.forgive);
      loadedVariants.add(index);
      return files.takeFault();
    }),
    createInstance: (owner) => new ModelInstance(data, owner),
  };
}
