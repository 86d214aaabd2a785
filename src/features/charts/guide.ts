import { css, unsafeCSS } from '@lit/reactive-element';
import { adoptStyles } from '../../core/dom/adopt-styles.js';
import { attribute } from '../../core/dom/attribute.js';
import type { GlContainer } from '../../core/dom/container.js';
import { localeOf } from '../../core/dom/locale.js';
import { GlNode } from '../../core/dom/node.js';
import { DisplayedPaths, shadowRootOf } from '../../core/dom/scene/displayed-paths.js';
import { parseText } from '../../core/values/scalars.js';
import type { ScaleType } from '../camera/gl-camera.js';
import type { Column } from '../data/column.js';
import type { Guide } from '../scales/attach.js';
import { Chart } from './chart.js';
import { parseFormat, toFormat, type FormatInput } from './format.js';
import { Font, LINE_HEIGHT } from './marks.js';
import type { Measure } from './ticks.js';

// Each empty <i> has its size from a font, so an observer hears when that changes or loads.
const STYLES = css`
  :host {
    position: absolute;
    inset: 0 0 auto;
    font-size: 0.75em;
    line-height: ${unsafeCSS(LINE_HEIGHT)};
    pointer-events: none;
  }
  i {
    position: absolute;
    width: 99ch;
    height: 99em;
    font-style: inherit;
    scale: 0;
  }
  [part='tick'],
  [part='label'] {
    white-space: pre;
  }
  [part='label'] {
    font-weight: 600;
  }
  span {
    position: absolute;
    top: 0;
    left: 0;
    text-align: center;
  }
`;

/** An axis or a legend: real text, laid over the picture, for which the plot makes room. */
export class GlGuide extends GlNode {
  /** Says what is measured. */
  @attribute(parseText) label: string | undefined;
  /** How values are written: as in d3-format (`,.2f`, `.0%`, `$~s`), as in strftime (`%b %Y`), or by a function. */
  @attribute(parseFormat) format: FormatInput | undefined;

  /** @internal */
  readonly isGlLabel = true;
  /** @internal Holds its text. */
  readonly content = document.createElement('div');
  /** @internal */
  readonly guide: Guide = { dimensions: 0, attach: (pass) => Chart.of(this.scene!).attach(pass, this) };

  readonly #paths = new DisplayedPaths('contents');
  readonly #probes = ['tick', 'label'].map((part) => Object.assign(document.createElement('i'), { part }));
  #fonts: Font[] | undefined;
  #writing: Pick<Measure, 'format' | 'locale'> = {};

  constructor() {
    super();
    this.sceneNode.component = this.guide;
  }

  /** @internal Those of its ticks and of its label. */
  get fonts(): Font[] {
    return (this.#fonts ??= this.#probes.map((probe) => new Font(probe)));
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    this.#paths.update([this]);
    if (!this.scene) this.content.replaceChildren();
  }

  /** @internal Takes the column that its values come from, if they have one. */
  measure(low: number, high: number, column?: Column, type?: ScaleType): Measure {
    const { format, locale } = this.#writing;
    const categories = column?.type === 'text' ? column.categories : undefined;
    const dates =
      type === 'time' || (type !== 'linear' && column?.type === 'date') || format?.kind === 'dates';
    const misfits = dates && format?.kind === 'numbers';
    this.report('format and scale', misfits ? new Error('dates need a format such as %b %Y') : undefined);
    const utc = column?.type === 'date' && column.utc;
    return {
      low,
      high,
      log: type === 'log',
      dates,
      utc,
      categories,
      format: misfits ? undefined : format,
      locale,
    };
  }

  protected override build(): void {
    const { content, sceneNode: node } = this;
    const root = shadowRootOf(this);
    super.build();
    adoptStyles(root, STYLES);
    if (!content.parentNode) root.append(...this.#probes, content);
    this.#writing = { format: this.format ? toFormat(this.format) : undefined, locale: localeOf(this) };
    this.#fonts = undefined;
    this.follow('text', true, (task) => {
      const { loop, viewport } = this.scene!;
      const observer = new viewport.window.ResizeObserver(() => this.requestUpdate());
      for (const element of [...this.#probes, this]) observer.observe(element);
      task.onStop(() => observer.disconnect());
      task.listen(loop, 'drawn', () => content.toggleAttribute('hidden', !node.shown));
    });
    node.restructure();
  }
}
