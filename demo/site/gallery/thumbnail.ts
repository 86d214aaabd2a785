import { create, fetchFile, siteUrl } from '../dom.js';

interface Scene extends HTMLElement {
  renderComplete: Promise<void>;
  toBlob(): Promise<Blob>;
}

/** Scenes that are not displayed take no context, so a thumbnail costs one, whatever its page holds. */
const ONE_SCENE_STYLE = `
  html { overflow: hidden !important }
  body * { visibility: hidden !important }
  gl-scene:not([data-thumbnail]), gl-effect:not([data-thumbnail]) { display: none !important }
  :has([data-thumbnail]) { transform: none !important; contain: none !important; container-type: normal !important }
  body [data-thumbnail], body [data-thumbnail] * { visibility: visible !important }
  [data-thumbnail] {
    position: fixed !important; inset: 0 !important; width: 100% !important; height: 100% !important;
    min-width: 0 !important; min-height: 0 !important; max-width: none !important; max-height: none !important;
    margin: 0 !important; border: 0 !important; border-radius: 0 !important;
  }
  [data-thumbnail]::part(errors) { display: none }`;

/** A demo's page, showing only the scene marked `data-thumbnail`, or else its first. */
async function thumbnailPage(path: string): Promise<string> {
  const page = new DOMParser().parseFromString(await (await fetchFile(path)).text(), 'text/html');
  const scene = page.querySelector('[data-thumbnail]') ?? page.querySelector('gl-scene:not([hidden])');
  scene?.setAttribute('data-thumbnail', '');
  page.querySelector('script[src*="@vite"]')?.remove();
  // One lesson has an error on purpose, which does not belong in the front page's console.
  const quiet = create('script', {}, 'console.error = () => {};');
  page.head.prepend(create('base', { href: siteUrl(path) }), quiet);
  page.head.append(create('style', {}, ONE_SCENE_STYLE));
  return `<!doctype html>${page.documentElement.outerHTML}`;
}

/** The picture on a card: the demo running in a frame, or a still of it, which needs no context. */
export class Thumbnail {
  #frame: HTMLIFrameElement | undefined;
  #still: HTMLImageElement | undefined;

  constructor(
    readonly box: HTMLElement,
    readonly path: string,
  ) {}

  async start(): Promise<void> {
    const frame = create('iframe', {
      title: this.path,
      className: 'loading',
      srcdoc: await thumbnailPage(this.path),
    });
    this.box.append((this.#frame = frame));
    await new Promise((resolve) => (frame.onload = resolve));
    await this.#scene?.renderComplete;
    if (frame !== this.#frame) return;
    frame.className = '';
    this.box.dataset.state = 'live';
  }

  async freeze(): Promise<void> {
    const blob = this.box.dataset.state === 'live' && (await this.#scene?.toBlob().catch(() => undefined));
    if (blob) {
      this.#still ??= this.box.appendChild(create('img', { alt: '' }));
      URL.revokeObjectURL(this.#still.src);
      this.#still.src = URL.createObjectURL(blob);
      // A transparent scene shows its page.
      this.#still.style.background = this.#pageColor;
    }
    this.#frame?.remove();
    this.#frame = undefined;
    this.box.dataset.state = 'still';
  }

  get #scene(): Scene | null | undefined {
    return this.#frame?.contentDocument?.querySelector<Scene>('[data-thumbnail]');
  }

  get #pageColor(): string {
    const { body, documentElement } = this.#frame!.contentDocument!;
    const colors = [this.#scene!, body, documentElement].map(
      (each) => getComputedStyle(each).backgroundColor,
    );
    return colors.find((color) => color !== 'rgba(0, 0, 0, 0)') ?? '';
  }
}
