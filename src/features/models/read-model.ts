// Loads on demand, so that a page without a model pays for none of this.
import { loadError } from '../../core/dom/fetch.js';
import type { Owner } from '../../core/scene/types.js';
import { Files, type GlProgressDetail } from './files.js';
import { readGltf } from './gltf.js';
import { loadCode } from './load-code.js';
import { ModelInstance } from './model-instance.js';

import type { ModelData } from './types.js';

export interface Model {
  readonly animations: string[];
  /** What went wrong without keeping it from being drawn, such as a missing picture. */
  readonly fault: Error | undefined;
  createInstance(owner: Owner): ModelInstance;
}

/** The format is told from the content, since a `blob:` URL or a download link has no extension. */
async function readData(response: Response, files: Files): Promise<ModelData> {
  const bytes = await files.read(response);
  const start = new TextDecoder().decode(bytes.subarray(0, 1024));
  const binary = start.startsWith('glTF');
  if (binary || start.trimStart().startsWith('{')) return readGltf(response.url, bytes, binary, files);
  const { readObj } = await loadCode(import(/* lazy */ './obj.js'));
  return readObj(response.url, bytes, files);
}

export async function readModel(
  response: Response,
  signal: AbortSignal,
  onProgress: (progress: GlProgressDetail) => void,
): Promise<Model> {
  const files = new Files(signal, onProgress);
  const data = await readData(response, files).catch(({ name, message }: Error) => {
    // The errors that the readers mean to raise are plain ones.
    throw loadError(response.url, name === 'Error' ? message : `it is broken (${message})`);
  });
  return {
    animations: data.clips.map(({ name }) => name),
    fault: files.faults.size ? new Error([...files.faults].sort().slice(0, 5).join('\n')) : undefined,
    createInstance: (owner) => new ModelInstance(data, owner),
  };
}
