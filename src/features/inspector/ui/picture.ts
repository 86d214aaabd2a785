import { h, type ComponentChild, type ComponentChildren } from 'preact';

const painted = new WeakMap<HTMLCanvasElement, ImageData>();

/** A canvas that shows a picture. */
export function canvasOf(image: ImageData, label: string): ComponentChild {
  const ref = (canvas: HTMLCanvasElement | null): void => {
    if (!canvas || painted.get(canvas) === image) return;
    painted.set(Object.assign(canvas, { width: image.width, height: image.height }), image);
    canvas.getContext('2d')!.putImageData(image, 0, 0);
  };
  return h('canvas', { ref, role: 'img', 'aria-label': label });
}

/** A picture as large as there is room for, with anything laid over it. Few pixels are shown as squares. */
export function picture(
  image: ImageData,
  label: string,
  more: object = {},
  ...over: ComponentChildren[]
): ComponentChild {
  const style = {
    '--aspect': image.width / image.height,
    imageRendering: image.width < 200 ? 'pixelated' : 'auto',
  };
  return h('div', { class: 'picture', style, ...more }, canvasOf(image, label), ...over);
}
