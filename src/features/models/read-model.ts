// Loads on demand, so that a page without a model pays for none of this.
import { loadError } from '../../core/dom/fetch.js';
import type { Owner } from '../../core/scene/types.js';
import { Files, type GlProgressDetail } from './files.js';
import { readDocument } from './gltf-document.js';
import { convertGltf } from './gltf.js';
import { ModelInstance } from './model-instance.js';
import { isObj } from './obj-parse.js';
import { readObj } from './obj.js';
import { decodeText } from './statements.js';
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
  if (binary || start.trimStart().startsWith('{'))
    return convertGltf(await readDocument(response.url, bytes, binary, files), files);
  const text = decodeText(bytes);
  if (!isObj(text)) throw new Error('it is not a glTF or OBJ model');
  return readObj(response.url, text, files);
}

export async function readModel(
  response: Response,
  signal: AbortSignal,
  onProgress: (progress: GlProgressDetail) => void,
): Promise<Model> {
  const files = new Files(signal, onProgress);
  const data = await readData(response, files).catch(({ name, message }: Error) => {
    // Our own errors, and those that the glTF reader means to raise, are plain ones.
    throw loadError(response.url, name === 'Error' ? message : `it is broken (${message})`);
  });
  return {
    animations: data.clips.map(({ name }) => name),
    fault: files.faults.size ? new Error([...files.faults].sort().slice(0, 5).join('\n')) : undefined,
    createInstance: (owner) => new ModelInstance(data, owner),
  };
}
