import { css } from '@lit/reactive-element';
import { adoptStyles } from '../../core/dom/adopt-styles.js';
import { measureText, type TextRun } from '../text/measure-text.js';
import { override, type Override } from '../text/override.js';
import { paintText } from '../text/paint-text.js';
import { union } from '../text/rect.js';
import { transformRect } from '../text/transforms.js';
import { grow, resample, type Appearance, type Content, type Rect, type ToLocal } from './content.js';
import type { GlEffect } from './gl-effect.js';
import { MARK } from './watch-child.js';

// Only the glyphs are hidden, so selections, focus rings, backgrounds and generated content stay the browser's.
// `instant` keeps the change from starting a page's `transition: all`.
const STYLES = css`
  [gl-text~='hidden'],
  [gl-text~='hidden'] :not(math, math *, input, select, option, textarea, svg *) {
    -webkit-text-fill-color: #0000 !important;
    -webkit-text-stroke-color: #0000 !important;
    text-shadow: none !important;
  }
  :where([gl-text]) :where(math, input, select, textarea, foreignObject),
  :where([gl-text], [gl-text] *)::before,
  :where([gl-text], [gl-text] *)::after {
    -webkit-text-fill-color: currentcolor;
  }
  [gl-text~='instant'],
  [gl-text~='instant'] * {
    transition-duration: 0s !important;
    transition-delay: 0s !important;
  }
`;

const BACKGROUND = ['color', 'image', 'position', 'size', 'repeat'].map((part) => `background-${part}`);

/** An image of an element's background, which only the browser can paint. */
function backgroundUrl(element: Element, { left, top, right, bottom }: Rect): string {
  const style = getComputedStyle(element);
  if (style.backgroundImage.includes('url('))
    throw new Error('text that is filled with a picture is not supported');
  const declarations = BACKGROUND.map((name) => `${name}:${style.getPropertyValue(name)}`).join(';');
  const size = `width="${right - left}" height="${bottom - top}"`;
  const box = `<div xmlns="http://www.w3.org/1999/xhtml" style="height:100%;${declarations}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${box}</foreignObject></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Throws for glyphs that would be hidden with the rest, but whose place or style cannot be read. */
function checkSupported(element: Element): void {
  const { display, listStyleType, textOverflow, webkitLineClamp, fontSize, fontWeight, color } =
    getComputedStyle(element);
  if (display.includes('list-item') && listStyleType !== 'none')
    throw new Error('list markers are not supported; put the effect inside the <li>');
  if (
    (textOverflow === 'ellipsis' && element.scrollWidth > element.clientWidth) ||
    (+webkitLineClamp && element.scrollHeight > element.clientHeight)
  )
    throw new Error('text that ends in an ellipsis is not supported');
  for (const part of display === 'block' ? ['::first-line', '::first-letter'] : []) {
    const style = getComputedStyle(element, part);
    if (style.fontSize !== fontSize || style.fontWeight !== fontWeight || style.color !== color)
      throw new Error(`styles of ${part} are not supported`);
  }
}

/** The glyphs of all the text inside an effect. */
export class TextContent implements Content {
  loading = false;
  readonly #host: GlEffect;
  readonly #onChange: () => void;
  /** Holds the text in each font. No event tells of a font that is added once it has loaded, but this changes size. */
  readonly #probe: HTMLElement;
  #fonts = '';
  #backgrounds = new Map<string, HTMLImageElement>();
  #overrides: Override[] = [];

  constructor(
    readonly element: Element,
    host: GlEffect,
    onChange: () => void,
    probe: HTMLElement,
  ) {
    this.#host = host;
    this.#onChange = onChange;
    this.#probe = probe;
  }

  measure(toLocal: ToLocal): Appearance | undefined {
    const { element } = this;
    const { fonts } = element.ownerDocument;
    const runs = measureText(element === this.#host ? this.#host.dom.content : element, toLocal);
    [this.#host, ...this.#host.querySelectorAll('*')].forEach(checkSupported);
    this.#fillProbe(runs);
    const backgrounds = this.#loadBackgrounds(runs, toLocal);
    this.loading = backgrounds.some((background) => background?.[0].complete === false);
    if (fonts.status === 'loading') void fonts.ready.then(this.#onChange);
    if ((this.loading ||= fonts.status === 'loading') || !runs.length) return undefined;

    const box = toLocal(element.getBoundingClientRect());
    let rect = box;
    for (const { ink, shadows, state, clip, matrix } of runs) {
      const reach = Math.max(0, ...shadows.map(([, x, y, blur]) => Math.max(x, -x, y, -y) + 1.5 * blur));
      // With a clear edge, which is what a lookup outside the picture repeats.
      rect = union(rect, grow(clip ?? transformRect(grow(ink, reach + state.lineWidth!), matrix), 2));
    }
    return {
      // In whole CSS pixels, which every browser places a canvas at without scaling it.
      rect: {
        left: Math.floor(rect.left),
        top: Math.floor(rect.top),
        right: Math.ceil(rect.right),
        bottom: Math.ceil(rect.bottom),
      },
      key: JSON.stringify([runs, [...this.#backgrounds.keys()], this.#probe.offsetWidth]),
      paint(context, snap) {
        runs.forEach((run, at) => {
          for (const word of run.words) word[2] = snap(word[2]);
          const [image, place] = backgrounds[at] ?? [];
          // WebKit takes a pattern of an SVG image for foreign, but not one of a canvas.
          run.pattern =
            image && context.createPattern(resample(image, image.width, image.height).canvas, 'no-repeat')!;
          run.pattern?.setTransform({ e: place!.left, f: place!.top });
        });
        paintText(context, runs);
      },
    };
  }

  hide(hidden: boolean): void {
    const host = this.#host;
    if (hidden === host.hasAttribute(MARK)) return;
    if (hidden) adoptStyles(host.getRootNode() as Document, STYLES);
    for (const animation of this.#overrides.splice(0)) animation.cancel();
    // Reading a box has the browser apply the styles as they are at that moment.
    host.getBoundingClientRect();
    for (const element of hidden ? [host, ...host.querySelectorAll('*')] : []) {
      const { textDecorationLine, textDecorationColor, backgroundClip } = getComputedStyle(element);
      // An underline would take the colour of the hidden glyphs.
      if (textDecorationLine !== 'none') this.#overrides.push(override(element, { textDecorationColor }));
      if (backgroundClip.includes('text'))
        this.#overrides.push(override(element, { backgroundImage: 'none', backgroundColor: '#0000' }));
    }
    host.setAttribute(MARK, hidden ? 'hidden instant' : 'instant');
    host.getBoundingClientRect();
    if (hidden) host.setAttribute(MARK, 'hidden');
    else host.removeAttribute(MARK);
  }

  rest(): void {}

  #fillProbe(runs: readonly TextRun[]): void {
    const samples = runs.map(({ state, words }) => [state.font!, words.map(([text]) => text).join('')]);
    if (this.#fonts === (this.#fonts = samples.join())) return;
    this.#probe.replaceChildren(
      ...samples.map(([font, textContent]) => {
        const sample = Object.assign(document.createElement('b'), { textContent });
        Object.assign(sample.style, { font, position: 'static' });
        return sample;
      }),
    );
  }

  /** For each run, the background that shows through its glyphs, and where that lies. */
  #loadBackgrounds(runs: readonly TextRun[], toLocal: ToLocal): ([HTMLImageElement, Rect] | undefined)[] {
    const before = this.#backgrounds;
    const after = (this.#backgrounds = new Map<string, HTMLImageElement>());
    return runs.map(({ backdrop }) => {
      if (!backdrop) return undefined;
      const rect = toLocal(backdrop.getBoundingClientRect());
      const src = backgroundUrl(backdrop, rect);
      const onload = this.#onChange;
      after.set(
        src,
        after.get(src) ?? before.get(src) ?? Object.assign(new Image(), { src, onload, onerror: onload }),
      );
      return [after.get(src)!, rect];
    });
  }
}
