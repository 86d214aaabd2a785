/** Fetches features on demand. Only the `auto` entry has one; with the others, all that a page can use is there. */
export interface FeatureLoader {
  /** Starts to fetch a feature, unless it is there or on its way. */
  load(feature: string): void;
  /** Looks for tags that need features, in a root that it may not know of and in changes that it has yet to hear of. */
  discover(root?: Node): void;
  /** The features that are on their way. */
  readonly loading: ReadonlySet<string>;
  /** Why each feature that failed did so. It stays here until a later try succeeds. */
  readonly errors: ReadonlyMap<string, Error>;
  /** Models that were requested before their feature had arrived, by their `src`. Whoever uses one deletes it. */
  readonly downloads: Map<string, Promise<Response>>;
  /** Fires `change` whenever `loading` or `errors` has changed. */
  readonly events: EventTarget;
}

export let featureLoader: FeatureLoader | undefined;

export function setFeatureLoader(loader: FeatureLoader): void {
  featureLoader = loader;
}

/** A typed place that one feature fills when it loads, so that what uses it need not import it. */
export class Hook<T> {
  /** Missing until the feature has loaded. */
  value: T | undefined;
  readonly #waiting = new Set<() => void>();

  /** `feature` is the name of its folder. */
  constructor(readonly feature: string) {}

  provide(value: T): void {
    this.value = value;
    for (const onLoad of this.#waiting) onLoad();
    this.#waiting.clear();
  }

  /** Returns the value. If it is missing, the feature is fetched and `onLoad` is called once it is there. */
  request(onLoad?: () => void): T | undefined {
    if (this.value || !featureLoader) return this.value;
    if (onLoad) this.#waiting.add(onLoad);
    featureLoader.load(this.feature);
    return undefined;
  }

  /** Runs a step with the value: now if it is there, and otherwise once it has loaded. */
  use(step: (value: T) => void): void {
    const value = this.request(() => step(this.value!));
    if (value) step(value);
  }
}
