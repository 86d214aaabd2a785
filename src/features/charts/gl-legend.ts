import { css } from '@lit/reactive-element';
import { attribute } from '../../core/dom/attribute.js';
import { followElement } from '../../core/dom/follow-element.js';
import { parseReference, type Reference } from '../../core/dom/reference.js';
import { adoptStyles } from '../../core/dom/adopt-styles.js';
import { cssColor } from '../capture/css-color.js';
import type { ColorScale } from '../data/color-scale.js';
import type { Plotting } from './chart.js';
import { GlGuide } from './guide.js';
import { anchor, fitTicks, settle, showMarks } from './marks.js';

const MAX_CATEGORIES = 24;
/** In ems. */
const BAR_WIDTH = 18;

const STYLES = css`
  div:not([hidden], :empty) {
    display: flex;
    flex-wrap: wrap;
    gap: 0.2em 1.2em;
    padding-bottom: 0.6em;
  }
  p {
    position: relative;
    margin: 0;
  }
  [part='swatch'] {
    display: inline-block;
    width: 0.8em;
    height: 0.8em;
    margin-inline-end: 0.4em;
    border-radius: 2px;
    vertical-align: -0.05em;
  }
  canvas {
    display: block;
    width: 100%;
    height: 0.75em;
    margin: 0.25em 0 0.2em;
  }
`;

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  properties?: object,
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(parent.ownerDocument.createElement(tag), properties));
}

/**
 * A colour bar, or a list of categories, above the plot. Without a colour scale to show, it lists each plotted
 * column by its colour. CSS gives its font and colour.
 *
 * @tag gl-legend
 * @csspart label - The text of `label`, which is by default the name of the column.
 * @csspart bar - The colour bar.
 * @csspart tick - A value under the colour bar.
 * @csspart category - A colour and its name.
 * @csspart swatch - The colour of a category.
 */
export class GlLegend extends GlGuide {
  /** The tag whose colours it explains: `#id` or the element. By default, the first that has a colour scale. */
  @attribute(parseReference) for: Reference | undefined;

  #target: Element | null | undefined;
  /** What its content was made from. */
  #shown: string | undefined;
  #height = 0;

  /** @internal Brings it up to date, so far from the top of a picture so wide. Returns its height. */
  show(plots: Plotting[], top: number, width: number): number {
    const { content } = this;
    if (this.for) plots = plots.filter(({ node }) => node.owner === (this.#target as unknown));
    const { colorScale, columns } = plots.find(({ plot }) => plot.colorScale)?.plot ?? {};
    const names = colorScale ? colorScale.categories : plots.map(({ plot }) => plot.columns.y?.name ?? '');
    const colors = colorScale?.colors ?? plots.map(({ node }) => node.color);
    const label = this.label ?? colorScale?.name;
    const key = [
      top,
      width,
      label,
      names?.length,
      names?.slice(0, MAX_CATEGORIES),
      colorScale?.domain,
      colors.slice(0, MAX_CATEGORIES),
    ];
    if (this.#shown === (this.#shown = JSON.stringify(key))) return this.#height;

    content.replaceChildren();
    content.style.marginTop = `${top}px`;
    if (label && colors.length) add(content, 'p', { part: 'label', textContent: label });
    if (!names) this.#addBar(colorScale!, columns!.color, width);
    names?.slice(0, MAX_CATEGORIES).forEach((name, index) => {
      const category = add(content, 'p', { part: 'category' });
      add(category, 'b', { part: 'swatch' }).style.background = cssColor(colors[index % colors.length]);
      category.append(name);
    });
    if (names && names.length > MAX_CATEGORIES)
      add(content, 'p', { textContent: `+${names.length - MAX_CATEGORIES}` });
    return (this.#height = content.offsetHeight);
  }

  protected override build(): void {
    const { for: reference } = this;
    super.build();
    adoptStyles(this.shadowRoot!, STYLES);
    this.#shown = undefined;
    this.#target = this.follow<Element>('for', reference, (task) =>
      followElement(
        task,
        typeof reference === 'string' ? reference.replace(/^#?/, '#') : reference!,
        (element, branch) => branch.publish(element),
      ),
    );
  }

  #addBar({ domain, colors }: ColorScale, column: Parameters<GlGuide['measure']>[2], room: number): void {
    const [font] = this.fonts;
    const width = Math.min(BAR_WIDTH * font.em, room);
    const [from, to] = [domain[0], domain.at(-1)!];
    const box = add(this.content, 'p');
    box.style.width = `${width}px`;
    const context = add(box, 'canvas', { part: 'bar', width: 256, height: 1 }).getContext('2d')!;
    const gradient = (context.fillStyle = context.createLinearGradient(0, 0, 256, 0));
    colors.forEach((color, index) =>
      gradient.addColorStop(index / (colors.length - 1 || 1), cssColor(color)),
    );
    context.fillRect(0, 0, 256, 1);
    const measure = this.measure(Math.min(from, to), Math.max(from, to), column);
    // A value at an end is moved in, which may leave room for fewer.
    const ticks = fitTicks(measure, 5, font, (tick) =>
      settle([anchor(tick, [((tick.value - from) / (to - from) || 0) * width, 0], 0.5, 0)], [width, 0]),
    );
    const height = Math.max(0, ...ticks.map((tick) => tick.height));
    const values = add(box, 'p');
    values.style.height = `${height}px`;
    showMarks(values, ticks);
  }
}
