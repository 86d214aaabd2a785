import type { Texture } from '../../scene/picture.js';
import type { UniformValue } from '../sources/uniform-value.js';
import type { GlContainer } from './container.js';
import { GlElement } from './element.js';

/** A tag that draws nothing, but gives something to the element around it. */
export class GlGiver extends GlElement {
  /** @internal */
  givenUniform: UniformValue | undefined;
  /** @internal */
  givenTexture: Texture | undefined;

  /** @internal */
  override leave(): void {
    this.host?.setGiver(this, false);
    super.leave();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    host?.setGiver(this, true);
  }

  protected override build(): void {
    this.host!.requestUpdate();
  }
}
