import type { Texture } from '../scene/texture-source.js';
import type { UniformEntry } from './uniform-entry.js';
import type { GlContainer } from './container.js';
import { GlElement } from './element.js';

/** A tag that draws nothing, but gives something to the element around it. */
export class GlResource extends GlElement {
  /** @internal */
  providedUniform: UniformEntry | undefined;
  /** @internal */
  providedTexture: Texture | undefined;

  /** @internal */
  override leave(): void {
    this.host?.setResource(this, false);
    super.leave();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    host?.setResource(this, true);
  }

  protected override build(): void {
    this.host!.requestUpdate();
  }
}
