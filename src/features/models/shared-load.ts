import { fetchFile, loadError } from '../../core/dom/fetch.js';
import { featureLoader } from '../../core/hook.js';
import type { Model } from './read-model.js';
import type { GlElement } from '../../core/dom/element.js';
import type { Task } from '../../core/dom/task.js';

interface Load {
  model: Promise<Model>;
  users: Set<{ element: GlElement }>;
  aborter: AbortController;
}

const loads = new Map<string, Load>();

function startLoad(url: string, src: string): Load {
  const users: Load['users'] = new Set();
  const aborter = new AbortController();
  const loader = import('./read-model.js').catch(({ message }: Error) => {
    throw loadError(url, `the code that reads models did not load (${message})`);
  });
  // The file travels while its loader does.
  const file = fetchFile(url, aborter.signal, 'a glTF or OBJ model', featureLoader?.downloads.get(src));
  featureLoader?.downloads.delete(src);
  const model = Promise.all([file, loader]).then(([response, { readModel }]) =>
    readModel(response, aborter.signal, (progress) =>
      users.forEach(({ element }) => element.fire('gl-progress', progress)),
    ),
  );
  // A refused file may still be arriving.
  model.catch(() => aborter.abort());
  return { model, users, aborter };
}

/** All who show one URL share its vertices and textures, for as long as any of them does. */
export function followModel(task: Task<Model>, url: string, src: string): void {
  const known = loads.get(url);
  const load = known && !known.aborter.signal.aborted ? known : startLoad(url, src);
  loads.set(url, load);
  load.users.add(task);
  task.load(load.model, (model) => task.publish(model, model.fault));
  task.onStop(() => {
    load.users.delete(task);
    // Later, so that a model which passes from one element to another is not loaded again.
    queueMicrotask(() => {
      if (load.users.size) return;
      load.aborter.abort();
      if (loads.get(url) === load) loads.delete(url);
    });
  });
}
