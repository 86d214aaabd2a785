import type { RenderPass } from '../scene/render-pass.js';
import type { TextureSource } from '../scene/texture-source.js';
import type { Signal } from '../scene/types.js';

/** What a pass's picture depended on, and so when it must be drawn again. */
export class Dependencies {
  readonly versions = new Map<Signal, number>();
  again = false;

  get stale(): boolean {
    for (const [signal, version] of this.versions) if (signal.version !== version) return true;
    return this.again;
  }

  clear(): void {
    this.versions.clear();
    this.again = false;
  }
}

/** Whether a pass that reads this source gets its previous frame. */
export const feedsBack = (source: RenderPass | undefined, reader: RenderPass): boolean =>
  !!source && source.order >= reader.order;

/** What shows feedback counts frames from where the latest of it began. */
export const firstFrameOf = (sources: readonly TextureSource[]): number =>
  sources.reduce((latest, { pass }) => Math.max(latest, pass?.firstFrame ?? 0), 0);
