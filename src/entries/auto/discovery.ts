import { featureOfTag, hintsFor, SHAPE_FEATURES } from './features.js';
import { preloadPreset } from './fetch-module.js';
import type { Loader } from './loader.js';

/** About as many shapes as make a scene ask for batching. */
const MANY_SHAPES = 8;

/** Finds the library's tags wherever they appear, in shadow roots too, and has their features fetched. */
export class Discovery {
  readonly #loader: Loader;
  readonly #observer = new MutationObserver((records) => this.#read(records));
  readonly #roots = new WeakSet<Node>();
  #shapes = 0;
  #firstWithModel: Element | null | undefined;

  constructor(loader: Loader) {
    this.#loader = loader;
    // Nothing else tells of a new shadow root, and there is no other way into a closed one.
    const { attachShadow } = Element.prototype;
    const watch = (root: ShadowRoot): ShadowRoot => (this.#watch(root), root);
    Element.prototype.attachShadow = function (init) {
      return watch(attachShadow.call(this, init));
    };
  }

  /** Looks through a root, unless it is watched already, and through changes that are yet to be delivered. */
  scan(root?: Node): void {
    if (root) this.#watch(root);
    this.#read(this.#observer.takeRecords());
  }

  #watch(root: Node): void {
    if (this.#roots.has(root)) return;
    this.#roots.add(root);
    this.#observer.observe(root, { childList: true, subtree: true });
    this.#visitTree(root);
  }

  #read(records: MutationRecord[]): void {
    for (const { addedNodes } of records) addedNodes.forEach((node) => this.#visitTree(node));
  }

  #visitTree(top: Node): void {
    if (top.nodeType === Node.ELEMENT_NODE) this.#visit(top as Element);
    if ((top as ParentNode).firstElementChild)
      (top as ParentNode).querySelectorAll('*').forEach((element) => this.#visit(element));
  }

  #visit(element: Element): void {
    const { localName, shadowRoot } = element;
    if (shadowRoot) this.#watch(shadowRoot);
    if (!localName.startsWith('gl-')) return;
    const feature = featureOfTag.get(localName);
    if (feature) this.#loader.load(feature);
    // An element that has been upgraded asks for what it needs itself.
    if (!customElements.get(localName)) {
      for (const hint of hintsFor(element)) this.#loader.load(hint);
      preloadPreset(element.getAttribute('preset'));
      if (localName === 'gl-model') this.#download(element);
    }
    if (!SHAPE_FEATURES.includes(feature!) || this.#shapes === MANY_SHAPES) return;
    if (++this.#shapes === 1) this.#prefetchPicking(element.ownerDocument);
    // How many shapes a model holds is known only once it has arrived, which is a round trip too late.
    if (this.#shapes === MANY_SHAPES || feature === 'models') this.#loader.load('batching');
  }

  /** Scenes have no height yet, so only the first that has a model can be told to be near the screen. */
  #download(model: Element): void {
    const { downloads } = this.#loader;
    const src = model.getAttribute('src')?.trim();
    const scene = model.closest('gl-scene');
    if (!src || downloads.has(src) || scene !== (this.#firstWithModel ??= scene)) return;
    if (!(Math.abs(scene?.getClientRects()[0]?.top as number) < 2 * innerHeight)) return;
    const response = fetch(src, { priority: 'low' });
    downloads.set(src, response);
    // The tag reports a failure.
    response.catch(() => {});
  }

  /** A mouse moves well before it clicks. A finger gives no warning, so there picking follows the first picture. */
  #prefetchPicking(page: Document): void {
    const prefetch = (): void => this.#loader.prefetch('pointer');
    const type = matchMedia('(any-pointer: coarse)').matches ? 'gl-frame' : 'pointermove';
    for (const each of [type, 'pointerdown'])
      page.addEventListener(each, prefetch, { capture: true, once: true });
  }
}
