import { css, unsafeCSS, type CSSResult } from '@lit/reactive-element';
import { adoptStyles, sheets } from '../adopt-styles.js';
import type { GlElement } from '../element.js';
import { flatParent } from '../flat-tree.js';

// A scene's tags are not displayed, which spares them layout. Labels and theme probes only work if they are, so
// the elements between them and the scene are displayed too, and all else stays hidden.

type Display = 'contents' | 'block';

/** For elements that are not ours, which have no shadow root that could style them. */
const MARK = 'gl-pinned';

/** Where a tag is given both, `contents` wins. */
const tagStyles = (display: Display): CSSResult => css`
  ${unsafeCSS(display === 'contents' ? ':host(*)' : ':host')} {
    display: ${unsafeCSS(display)} !important;
  }
  ::slotted(:not(gl-label, [gl-pinned])) {
    display: none !important;
  }
`;
const WRAPPER_STYLES = css`
  [gl-pinned='path']:not([hidden], slot) {
    display: contents !important;
  }
  [gl-pinned='path'] > :not(gl-label, [gl-pinned]),
  :host([gl-pinned='path']) > :not(gl-label, [gl-pinned]),
  [gl-pinned='path']::slotted(:not(gl-label, [gl-pinned])) {
    display: none !important;
  }
`;

/** Most tags never need one, so it is made on demand. */
export function shadowRootOf(element: GlElement): ShadowRoot {
  if (!element.shadowRoot)
    element.attachShadow({ mode: 'open' }).append(element.ownerDocument.createElement('slot'));
  return element.shadowRoot!;
}

const isLabel = (element: Element): boolean => (element as { isGlLabel?: true }).isGlLabel === true;
const isWrapper = (element: Element): boolean => !('propertyNames' in element.constructor);

/** How many sets of paths each element is in. */
const uses = new WeakMap<Element, number>();
let markObserver: MutationObserver | undefined;

function mark(element: Element): void {
  if (!uses.get(element) || element.hasAttribute(MARK)) return;
  element.setAttribute(MARK, isLabel(element) ? '' : 'path');
  // Libraries that morph the DOM remove the attributes that they do not know.
  markObserver ??= new MutationObserver((records) =>
    records.forEach(({ target }) => mark(target as Element)),
  );
  markObserver.observe(element, { attributeFilter: [MARK] });
}

function reveal(element: Element, styles: CSSResult): void {
  if (!isWrapper(element) && !isLabel(element)) adoptStyles(shadowRootOf(element as GlElement), styles);
  else if (element.localName !== 'gl-label') mark(element);
  if (isWrapper(element) || isWrapper(flatParent(element)!))
    adoptStyles(element.getRootNode() as Document | ShadowRoot, WRAPPER_STYLES);
}

function conceal(element: Element, styles: CSSResult): void {
  const { shadowRoot, ownerDocument } = element;
  const sheet = sheets.get(ownerDocument)?.get(styles);
  if (!uses.get(element)) element.removeAttribute(MARK);
  if (shadowRoot?.adoptedStyleSheets.includes(sheet!))
    shadowRoot.adoptedStyleSheets = shadowRoot.adoptedStyleSheets.filter((other) => other !== sheet);
}

/** From an element up to its scene. What is inside a label is displayed already. */
function pathTo(element: GlElement): Element[] {
  let path: Element[] = [];
  for (let at: Element | null = element; at !== element.scene; at = flatParent(at)) {
    if (!at) return [];
    if (isLabel(at)) path = [];
    path.push(at);
  }
  return path;
}

/** Keeps some tags displayed, with the elements around them. */
export class DisplayedPaths {
  readonly #styles: CSSResult;
  #displayed = new Set<Element>();

  /** Takes the `display` for our own tags. */
  constructor(display: Display) {
    this.#styles = tagStyles(display);
  }

  /** Replaces those that were given before. */
  update(tags: Iterable<GlElement>): void {
    const before = this.#displayed;
    const after = (this.#displayed = new Set());
    for (const tag of tags) {
      if (!tag.scene || !tag.isConnected) continue;
      tag.scene.dom.displayContent();
      for (const element of pathTo(tag)) after.add(element);
    }
    for (const element of after) {
      uses.set(element, (uses.get(element) ?? 0) + 1);
      reveal(element, this.#styles);
    }
    for (const element of before) {
      uses.set(element, uses.get(element)! - 1);
      if (!after.has(element)) conceal(element, this.#styles);
    }
  }
}
