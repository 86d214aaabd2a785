/** The features that the core can ask for, because an attribute or a draw needs them and not because a tag is there. */
export type FeatureName =
  | 'batching'
  | 'camera'
  | 'diagnostics'
  | 'glsl'
  | 'lighting'
  | 'passes'
  | 'pointer'
  | 'samplers'
  | 'textures'
  | 'theme';

/** Fetches features on demand. Only the `auto` entry has one; with the others, all that a page can use is there. */
export interface FeatureLoader {
  /** Starts to fetch a feature, unless it is there or on its way. */
  load(feature: FeatureName): void;
  /** Looks for tags that need features, in a root that it may not know of and in changes that it has yet to hear of. */
  discover(root?: Node): void;
  /** The features that are on their way. */
  readonly loading: ReadonlySet<string>;
  /** Why each feature that failed did so. It stays here until a later try succeeds. */
  readonly errors: ReadonlyMap<string, Error>;
  /** Fires `change` whenever `loading` or `errors` has changed. */
  readonly events: EventTarget;
}

export let featureLoader: FeatureLoader | undefined;

export function setFeatureLoader(loader: FeatureLoader): void {
  featureLoader = loader;
}

/** A typed place in the core that one feature fills when it loads. */
export class Hook<T> {
  /** Missing until the feature has loaded. */
  value: T | undefined;
  readonly #waiting = new Set<() => void>();

  constructor(readonly feature: FeatureName) {}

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
