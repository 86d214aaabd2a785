import type { FeatureLoader } from '../../core/hook.js';
import { FEATURES, type Feature } from './features.js';
import { fetchModule } from './fetch-module.js';

/** The first wait before another try. Each is twice the last. */
const RETRY_MILLISECONDS = 1000;
const MAX_RETRIES = 7;

/** Runs `attempt` until it succeeds: after longer and longer waits, and whenever the connection comes back. */
async function keepTrying(
  attempt: (failures: number) => Promise<unknown>,
  onError: (error: Error) => void,
): Promise<void> {
  for (let failures = 0; ; failures++) {
    try {
      return void (await attempt(failures));
    } catch (error) {
      onError(error as Error);
    }
    await new Promise((resolve) => {
      addEventListener('online', resolve, { once: true });
      if (failures < MAX_RETRIES) setTimeout(resolve, RETRY_MILLISECONDS * 2 ** failures);
    });
  }
}

/** Without the core, no element can report the error itself. */
function reportMissingCore({ message: cause }: Error): void {
  const message = `<gl-scene> core: ${cause}`;
  console.error(message);
  for (const scene of document.querySelectorAll('gl-scene'))
    scene.dispatchEvent(new CustomEvent('gl-error', { detail: { message }, bubbles: true, composed: true }));
}

/** Fetches the core at once, and features when they are asked for. */
export class Loader implements FeatureLoader {
  readonly loading = new Set<string>();
  readonly errors = new Map<string, Error>();
  readonly downloads = new Map<string, Promise<Response>>();
  readonly events = new EventTarget();
  readonly #core: Promise<void>;
  /** For each feature that has been asked for, whether its first try is over. */
  readonly #tried = new Map<Feature, boolean>();

  constructor(readonly discover: (root?: Node) => void) {
    let reported = false;
    this.#core = keepTrying(
      (attempt) => fetchModule('core', attempt, async () => (await import('./core.js')).start(this)),
      (error) => {
        if (!reported) reportMissingCore(error);
        reported = true;
      },
    );
  }

  load(feature: Feature): void {
    if (this.#tried.get(feature) || this.loading.has(feature)) return;
    this.prefetch(feature);
    this.loading.add(feature);
    this.#announce();
  }

  /** Fetches a feature that nothing waits for yet. */
  prefetch(feature: Feature): void {
    if (this.#tried.has(feature)) return;
    this.#tried.set(feature, false);
    const finish = (error?: Error): void => {
      this.#tried.set(feature, true);
      this.loading.delete(feature);
      if (!error) this.errors.delete(feature);
      else if (!this.errors.has(feature)) this.errors.set(feature, error);
      this.#announce();
    };
    const load = (): Promise<unknown> => this.#core.then(FEATURES[feature] as () => Promise<unknown>);
    void keepTrying((attempt) => fetchModule(feature, attempt, load), finish).then(() => finish());
  }

  #announce(): void {
    this.events.dispatchEvent(new Event('change'));
  }
}
