import { attribute } from '../../core/dom/attribute.js';
import { GlElement } from '../../core/dom/element.js';
import { makeProblem } from '../../core/dom/problems.js';
import { parseReference, type Reference } from '../../core/dom/reference.js';
import { keyword, parseBoolean } from '../../core/values/scalars.js';
import { PANEL_INTERNALS } from './internals.js';

/**
 * A panel that shows the WebGL behind a scene: its plain code, its data, its frame draw by draw, any one pixel,
 * and the calls that it really makes. Put it anywhere outside the scene.
 *
 * @tag gl-inspector
 * @csspart panel - The whole panel, with its border.
 * @csspart title - The button that closes and opens it.
 * @csspart copy - The button that copies the code.
 * @csspart download - The button that saves the page of plain WebGL.
 * @fires {CustomEvent<GlErrorDetail>} gl-error - A value, file or shader is at fault. Bubbles.
 */
export class GlInspector extends GlElement {
  /** The `id` of the scene. By default it is the nearest one before the inspector. */
  @attribute(parseReference) for: Reference | undefined;
  /** The view that is shown. */
  @attribute(keyword('code', 'data', 'steps', 'pixel', 'frame'), 'code')
  view!: 'code' | 'data' | 'steps' | 'pixel' | 'frame';
  /** The `id` of the tag that is chosen. By default it is the scene. */
  @attribute(parseReference) selected: Reference | undefined;
  /** Shows only the title bar, and leaves the scene alone. */
  @attribute(parseBoolean, false) closed!: boolean;

  /** @internal Missing until its code has loaded. */
  panel: { update(): void } | undefined;
  readonly #unreported = new Map<string, Error>();

  override connectedCallback(): void {
    super.connectedCallback();
    this.#unreported.forEach((error, topic) => this.report(topic, error));
    this.#unreported.clear();
    import(/* rare */ './panel.js').then(
      ({ Panel }) => (this.panel ??= new Panel(this, PANEL_INTERNALS)).update(),
      (error: Error) => this.report('panel', error),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.panel?.update();
  }

  override requestUpdate(...change: Parameters<GlElement['requestUpdate']>): void {
    super.requestUpdate(...change);
    this.panel?.update();
  }

  /** @internal It is in no scene that could raise its errors. */
  override report(topic: string, error?: Error): void {
    if (!error) return;
    // No listener of the page would hear of it yet.
    if (!this.isConnected) return void this.#unreported.set(topic, error);
    const { detail } = makeProblem(this, topic, error);
    console.error(detail.message);
    this.fire('gl-error', detail);
  }
}
