import { attribute } from '../../core/dom/attribute.js';
import { parseColor } from '../../core/values/color.js';
import { keyword, parseBoolean } from '../../core/values/scalars.js';
import type { drawBoxAxis } from './box-axes.js';
import { GlGuide } from './guide.js';
import { Rules } from './rules.js';

/**
 * Ticks and their values, which follow the camera. The plot makes room for them. CSS gives its font and colour.
 *
 * @tag gl-axis
 * @csspart tick - The value at a tick.
 * @csspart label - The text of `label`.
 */
export class GlAxis extends GlGuide {
  /** `bottom`, `left`, `top` or `right` in 2D; `x`, `y` or `z` in 3D. */
  @attribute(keyword('bottom', 'left', 'top', 'right', 'x', 'y', 'z'), 'bottom')
  side!: 'bottom' | 'left' | 'top' | 'right' | 'x' | 'y' | 'z';
  /** Draws a faint line across the plot from each tick. */
  @attribute(parseBoolean, false) grid!: boolean;

  /** @internal */
  readonly rules = (this.sceneNode.shape = new Rules());
  /** @internal How wide its values are taken to be, on the left or right. */
  room = 0;
  /** @internal How it is drawn under a 3D camera, once that code has loaded. */
  drawIn3d: typeof drawBoxAxis | null | undefined;

  protected override build(): void {
    this.guide.dimensions = this.side.length > 1 ? 2 : 3;
    this.room = 0;
    this.drawIn3d = this.follow('3D', this.guide.dimensions === 3 || undefined, (task) =>
      task.waitFor(import(/* lazy */ './box-axes.js'), (module) => task.publish(module.drawBoxAxis)),
    );
    super.build();
    const ink = this.themed('color', 'currentColor', () => this.requestUpdate());
    this.sceneNode.setColor(ink ? parseColor(ink) : null);
  }
}
