import type { GlElement } from '../../core/dom/element.js';
import { followTexture } from '../../core/dom/texture-input.js';
import type { TextureSource } from '../../core/scene/texture-source.js';
import { override, type Override } from '../text/override.js';
import { isTainted } from '../textures/tainted.js';
import { resample, type Appearance, type Content, type ToLocal } from './content.js';

/** An `<img>`, `<video>` or `<canvas>`. */
export type Media = HTMLElement & Partial<Omit<HTMLImageElement & HTMLVideoElement, keyof HTMLElement>>;

/** The two lengths of a computed value such as `50% calc(100% - 4px)`, with percentages of `whole`. */
function readPair(value: string, whole: number[]): number[] {
  const parts = value.match(/calc\(.*?\)|\S+/g)!;
  return whole.map((length, axis) => {
    let sum = 0;
    for (const [, number, unit] of (parts[axis] ?? parts[0])
      .replaceAll(' ', '')
      .matchAll(/([-+.\de]+)(%|px)/g))
      sum += +number * (unit === '%' ? length / 100 : 1);
    return sum;
  });
}

/** The size at which `object-fit` shows a picture in a box. */
function fitSize(fit: string, natural: number[], box: number[]): number[] {
  const scales = box.map((side, axis) => side / natural[axis]);
  const contain = Math.min(...scales);
  const scale = { contain, cover: Math.max(...scales), none: 1, 'scale-down': Math.min(1, contain) }[fit];
  return scale ? natural.map((side) => side * scale) : box;
}

/** Halves an image until it is near a size, as browsers do for an `<img>`. Some canvases would skip pixels instead. */
function halve(image: HTMLImageElement, width: number, height: number): CanvasImageSource {
  let result: CanvasImageSource = image;
  let [across, down] = [image.naturalWidth ?? image.width, image.naturalHeight ?? image.height];
  while (across >= 2 * width || down >= 2 * height) {
    if (across >= 2 * width) across /= 2;
    if (down >= 2 * height) down /= 2;
    result = resample(result, across, down).canvas;
  }
  return result;
}

/** The pixels of an image, video or canvas. Its border, shadow, focus ring and controls stay the browser's. */
export class MediaContent implements Content {
  loading = false;
  readonly #owner: GlElement;
  readonly #onChange: () => void;
  #source: TextureSource | null | undefined;
  #hiding: Override | undefined;

  constructor(
    readonly element: Media,
    owner: GlElement,
    onChange: () => void,
  ) {
    this.#owner = owner;
    this.#onChange = onChange;
  }

  get version(): number | undefined {
    return this.#source?.version;
  }

  measure(toLocal: ToLocal): Appearance | undefined {
    const { element } = this;
    const pixels = this.#findPixels();
    const style = getComputedStyle(element);
    const outer = toLocal(element.getBoundingClientRect());
    const [top, right, bottom, left] = (['Top', 'Right', 'Bottom', 'Left'] as const).map(
      (side) => parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]),
    );
    const rect = {
      left: outer.left + left,
      top: outer.top + top,
      right: outer.right - right,
      bottom: outer.bottom - bottom,
    };
    const box = [rect.right - rect.left, rect.bottom - rect.top];
    if (!pixels || !(Math.min(...box) > 0)) return undefined;

    const natural = [
      element.naturalWidth ?? this.#source!.width,
      element.naturalHeight ?? this.#source!.height,
    ];
    const size = fitSize(natural[0] ? style.objectFit : 'fill', natural, box);
    const [x, y] = readPair(style.objectPosition, [box[0] - size[0], box[1] - size[1]]);
    const radii = (['TopLeft', 'TopRight', 'BottomRight', 'BottomLeft'] as const).map((corner, at) => {
      const [across, down] = readPair(style[`border${corner}Radius`], [
        box[0] + left + right,
        box[1] + top + bottom,
      ]);
      return {
        x: Math.max(0, across - (at % 3 ? right : left)),
        y: Math.max(0, down - (at < 2 ? top : bottom)),
      };
    });
    const imageSmoothingEnabled = !/pixelated|crisp/.test(style.imageRendering);
    return {
      rect,
      radii,
      key: [element.currentSrc, size, x, y, imageSmoothingEnabled].join(),
      paint(context, snap) {
        const [from, above] = [snap(rect.left + x), snap(rect.top + y)];
        const { a, d } = context.getTransform();
        const smooth =
          imageSmoothingEnabled && element.localName === 'img' && !/\.svg|svg\+/.test(element.currentSrc!);
        Object.assign(context, { imageSmoothingEnabled, imageSmoothingQuality: 'medium' });
        context.drawImage(
          smooth ? halve(pixels as HTMLImageElement, size[0] * a, size[1] * d) : pixels,
          from,
          above,
          snap(rect.left + x + size[0]) - from,
          snap(rect.top + y + size[1]) - above,
        );
      },
    };
  }

  hide(hidden: boolean): void {
    if (hidden === !!this.#hiding) return;
    const { element } = this;
    // A perspective makes a stacking context, which lifts a video's controls above the picture.
    const styles = { objectPosition: '-99999px', ...(element.controls && { perspective: '1px' }) };
    this.#hiding = hidden ? override(element, styles) : void this.#hiding!.cancel();
  }

  /** A file that failed stays followed, so that it is reported only once. */
  rest(): void {
    if (this.#source && !this.#source.still) this.#source = followTexture(this.#owner, 'child', undefined);
  }

  /** An image of the page's own origin is read as it is. The textures feature follows all else. */
  #findPixels(): CanvasImageSource | undefined {
    const { element } = this;
    const { localName, complete, naturalWidth, poster, played } = element;
    const image = element as HTMLImageElement;
    if (localName === 'canvas' && image.width * image.height && isTainted(image))
      throw new Error('the canvas holds pixels from another origin; load them with CORS');
    const isImage = localName === 'img';
    const shows = isImage ? complete && naturalWidth : !poster || played!.length;
    const followed = shows && (!isImage || isTainted(image));
    this.loading = isImage && !complete;
    this.#source = followTexture(this.#owner, 'child', followed ? element : undefined, this.#onChange);
    return (followed ? this.#source?.images[0] : shows ? element : undefined) as
      CanvasImageSource | undefined;
  }
}
