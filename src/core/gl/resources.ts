export type ResourceKind = 'programs' | 'buffers' | 'textures' | 'samplers' | 'vertexArrays' | 'targets';

export interface Resource {
  readonly kind: ResourceKind;
  dispose(): void;
}

interface Entry {
  key: string;
  resource: Resource;
  holders: number;
}

/** The GPU objects of one context, shared by key and deleted once nothing holds them. */
export class Resources {
  readonly counts: Record<ResourceKind, number> = noResources();
  readonly #entries = new Map<string, Entry>();
  readonly #released = new Set<Entry>();

  hold<T extends Resource>(held: Set<Entry>, key: string, create: () => T): T {
    let entry = this.#entries.get(key);
    if (!entry) {
      this.#entries.set(key, (entry = { key, resource: create(), holders: 0 }));
      this.counts[entry.resource.kind]++;
    }
    if (!held.has(entry)) {
      held.add(entry);
      entry.holders++;
    }
    return entry.resource as T;
  }

  release(held: Set<Entry>): void {
    for (const entry of held) if (!--entry.holders) this.#released.add(entry);
    held.clear();
  }

  /** Runs after a frame, so that what was released and taken again within it survives. */
  sweep(): void {
    for (const { key, resource, holders } of this.#released) {
      if (holders) continue;
      resource.dispose();
      this.counts[resource.kind]--;
      this.#entries.delete(key);
    }
    if (this.#released.size) this.#released.clear();
  }
}

/** One user's hold on resources, all given up at once. */
export class Lease {
  readonly #held = new Set<Entry>();
  readonly #resources: Resources;

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  hold<T extends Resource>(key: string, create: () => T): T {
    return this.#resources.hold(this.#held, key, create);
  }

  release(): void {
    this.#resources.release(this.#held);
  }
}

export function noResources(): Record<ResourceKind, number> {
  return { programs: 0, buffers: 0, textures: 0, samplers: 0, vertexArrays: 0, targets: 0 };
}
