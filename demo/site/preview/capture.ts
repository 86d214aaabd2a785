import type { CaptureContext, snapdom as Snapdom } from '@zumer/snapdom';
import type { Reply, Scene } from './bridge.js';
import { dataUrl } from './library.js';

/**
 * Replies with the part of the page that its scenes cover, as it looks on screen. It runs in the sandboxed
 * frame, from its own text, so it can use nothing from outside itself.
 */
async function capture(snapdom: typeof Snapdom): Promise<void> {
  const reply = (message: Reply): void => parent.postMessage(message, '*');
  try {
    // An effect may be an inline box, which is smaller than its child.
    const boxOf = (scene: Scene): DOMRect =>
      (scene.localName === 'gl-effect'
        ? (scene.querySelector('img, video, canvas') ?? scene)
        : scene
      ).getBoundingClientRect();
    const scenes = [...document.querySelectorAll<Scene>('gl-scene, gl-effect')].filter(
      (scene) => boxOf(scene).width,
    );
    if (!scenes.length) throw new Error('There is no <gl-scene> to take a picture of.');

    // A WebGL canvas can be read only in the frame in which it was drawn, so each scene supplies its picture.
    const pictures = new Map<Node, ImageBitmap>();
    for (const scene of scenes)
      pictures.set(scene.shadowRoot!, await createImageBitmap(await scene.toBlob()));
    const resolveNode = (node: Element): Node | undefined => {
      const picture = node.matches('canvas:not([hidden])') && pictures.get(node.getRootNode());
      if (!picture) return undefined;
      const canvas = document.createElement('canvas');
      Object.assign(canvas, { width: picture.width, height: picture.height });
      canvas.getContext('2d')!.drawImage(picture, 0, 0);
      return Object.assign(new Image(), { src: canvas.toDataURL() });
    };

    const boxes = scenes.map(boxOf);
    const [left, top] = (['left', 'top'] as const).map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = (['right', 'bottom'] as const).map((side) =>
      Math.max(...boxes.map((box) => box[side])),
    );
    const [x, y, width, height] = [left + scrollX, top + scrollY, right - left, bottom - top].map(Math.round);

    // What shows where the page paints nothing.
    const probe = document.head.appendChild(document.createElement('meta'));
    probe.style.color = 'Canvas';
    const backgroundColor = getComputedStyle(probe).color;
    probe.remove();

    // A page's background fills the window and lies behind everything, which that of its copy would not.
    const afterClone = ({ clone }: CaptureContext): void => {
      const [root, body] = [document.documentElement, document.body].map((each) => getComputedStyle(each));
      const isBare = root.backgroundImage === 'none' && root.backgroundColor === 'rgba(0, 0, 0, 0)';
      Object.assign(clone!.style, { isolation: 'isolate', minHeight: `${innerHeight}px` });
      if (!isBare) return;
      for (const name of body)
        if (name.startsWith('background')) clone!.style.setProperty(name, body.getPropertyValue(name));
      clone!.querySelector('body')?.style.setProperty('background', 'none');
    };

    // With a margin, since snapdom moves a fixed element that touches the edge of the clip by a pixel.
    const copy = await snapdom(document.documentElement, {
      clip: { x: x - 1, y: y - 1, width: width + 1, height: height + 1 },
      backgroundColor,
      cache: false,
      reconcile: true,
      plugins: [{ name: 'scenes', resolveNode, afterClone }],
    });
    // WebKit loads the images inside an SVG only once it has been drawn, and has no event for that.
    await copy.toCanvas();
    await new Promise((resolve) => setTimeout(resolve, 200));
    const padded = await copy.toCanvas();
    const canvas = document.createElement('canvas');
    [canvas.width, canvas.height] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    canvas.getContext('2d')!.drawImage(padded, canvas.width - padded.width, canvas.height - padded.height);
    canvas.toBlob((blob) => reply({ type: 'picture', blob, error: 'The picture is too large.' }));
  } catch (error) {
    reply({ type: 'picture', error: (error as Error).message });
  }
}

/** A module for the frame to run. The library that draws HTML is large, so it is fetched only now. */
export async function captureModule(): Promise<string> {
  const { default: library } = await import('@zumer/snapdom?raw');
  return `import { snapdom } from "${dataUrl('text/javascript', library)}"; (${capture})(snapdom);`;
}
