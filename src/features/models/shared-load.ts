import type { GlElement } from '../../core/dom/element.js';
import { fetchFile, loadError } from '../../core/dom/fetch.js';
import { resolveUrl } from '../../core/dom/reference.js';
import { whenNear } from '../../core/dom/scene/near.js';
import type { Task } from '../../core/dom/task.js';
import { featureLoader } from '../../core/hook.js';
import { idOf } from '../../core/scene/types.js';
import { loadCode } from './load-code.js';
import type { ModelSource } from './parse.js';
import type { Model } from './read-model.js';

interface Load {
  model: Promise<Model>;
  users: Set<{ element: GlElement }>;
  aborter: AbortController;
}

/** By URL, or by the ids of some files. */
const loads = new Map<string, Load>();

function startLoad(key: string, src: ModelSource): Load {
  const users: Load['users'] = new Set();
  const aborter = new AbortController();
  const { signal } = aborter;
  const isUrl = typeof src === 'string';
  const loader = loadCode(import('./read-model.js')).catch(({ message }: Error) => {
    throw loadError(isUrl ? key : 'the model', message);
  });
  // The file travels while its loader does.
  const input = isUrl
    ? fetchFile(key, signal, 'a glTF or OBJ model', featureLoader?.downloads.get(src))
    : [src].flat();
  featureLoader?.downloads.delete(src as string);
  const model = Promise.all([input, loader]).then(([input, { readModel }]) =>
    readModel(input, {
      signal,
      onProgress: (progress) => users.forEach(({ element }) => element.fire('gl-progress', progress)),
      gpu: () => [...users][0]?.element.scene?.output.renderer?.gpu,
    }),
  );
  // A refused file may still be arriving.
  model.catch(() => aborter.abort());
  return { model, users, aborter };
}

/**
 * All who show one source share its vertices and textures, for as long as any of them does. The model is
 * published once `prepare` has resolved, with a fault or without.
 */
export function followModel(
  task: Task<Model>,
  src: ModelSource,
  prepare: (model: Model) => Promise<Error | undefined>,
): void {
  const key = typeof src === 'string' ? resolveUrl(src, task.element) : [src].flat().map(idOf).join();
  const join = (): void => {
    const known = loads.get(key);
    const load = known && !known.aborter.signal.aborted ? known : startLoad(key, src);
    loads.set(key, load);
    load.users.add(task);
    task.load(
      load.model.then(async (model) => [model, (await prepare(model)) ?? model.fault] as const),
      (loaded) => task.publish(...loaded),
    );
    task.onStop(() => {
      load.users.delete(task);
      // Later, so that a model which passes from one element to another is not loaded again.
      queueMicrotask(() => {
        if (load.users.size) return;
        load.aborter.abort();
        if (loads.get(key) === load) loads.delete(key);
      });
    });
  };
  if (typeof src === 'string') whenNear(task, join, key);
  else join();
}
