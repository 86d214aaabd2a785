import { featureLoader } from '../../hook.js';
import type { GlScene } from '../gl-scene.js';
import type { Task } from '../task.js';

/** Has a scene wait for the features that are being fetched, and report those that failed, until the task stops. */
export function followFeatureLoads(scene: GlScene, task: Task<unknown>): void {
  const { loading, errors, events, discover } = featureLoader!;
  const reported = new Set<string>();
  let endWait: (() => void) | undefined;
  const update = (): void => {
    if (loading.size) endWait ??= scene.graph.loads.add();
    else endWait = void endWait?.();
    for (const name of errors.keys()) reported.add(name);
    for (const name of reported) scene.report(`feature ${name}`, errors.get(name));
  };
  task.listen(events, 'change', update);
  task.onStop(() => endWait?.());
  // The loader cannot see into a closed shadow root that is older than itself.
  discover(scene.getRootNode());
  update();
}
