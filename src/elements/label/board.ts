import { css } from '@lit/reactive-element';
import type { Layer } from '../../scene/layer.js';
import { flatParent } from '../base/flat-tree.js';
import type { GlLabel } from '../label.js';
import { projectionOf } from '../pointer/pass-projection.js';
import type { GlScene } from '../scene.js';
import { catchUp, type Projection } from '../scene/pointing.js';

/** Marks a label, and with the value `path` each element between it and the scene. */
const MARK = 'gl-pinned';

// A scene's tags are not displayed, which spares them layout. These rules open only the way to each label.
const STYLES = css`
  [gl-pinned='path']:not([hidden], slot) {
    display: contents !important;
  }
  [gl-pinned='path'] > :not([gl-pinned]),
  :host([gl-pinned='path']) > :not([gl-pinned]),
  [gl-pinned='path']::slotted(:not([gl-pinned])) {
    display: none !important;
  }
`;
/** Stray text is clipped, while labels are positioned from the scene and escape. */
const OPEN_SLOT = 'display:block!important;position:static;height:0;overflow:hidden;isolation:isolate';

const sheets = new WeakMap<Document, CSSStyleSheet>();

function adoptStyles(element: Element): void {
  const { ownerDocument } = element;
  const root = element.getRootNode() as Document | ShadowRoot;
  let sheet = sheets.get(ownerDocument);
  if (!sheet) {
    sheets.set(ownerDocument, (sheet = new ownerDocument.defaultView!.CSSStyleSheet()));
    sheet.replaceSync(STYLES.cssText);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}

/** A scene's labels. They are no part of its picture, so moving one draws nothing again. */
export class Board {
  static readonly #boards = new WeakMap<GlScene, Board>();
  readonly #scene: GlScene;
  readonly #labels = new Set<GlLabel>();
  #path = new Set<Element>();
  #changed = false;
  #queued = false;

  private constructor(scene: GlScene) {
    this.#scene = scene;
  }

  static of(scene: GlScene): Board {
    return Board.#boards.get(scene) ?? Board.#boards.set(scene, new Board(scene)).get(scene)!;
  }

  set(label: GlLabel, present: boolean): void {
    const { stage } = this.#scene;
    this.#labels[present ? 'add' : 'delete'](label);
    stage.tickers[this.#labels.size ? 'add' : 'delete'](this.#queue);
    // Off screen there are no frames, but a screen reader must find the label all the same.
    if (!this.#changed) setTimeout(this.#queue);
    this.#changed = true;
  }

  /** Tickers run before a frame, and their microtasks after it but before the page is painted. */
  readonly #queue = (): boolean => {
    if (!this.#queued) queueMicrotask(() => this.#update());
    this.#queued = true;
    return false;
  };

  #update(): void {
    const scene = this.#scene;
    this.#queued = false;
    if (this.#changed) this.#openPaths();
    if (!this.#labels.size || !scene.scene) return;
    const projections = new Map<Layer, Projection | undefined>();
    const projectionFor = (layer: Layer): Projection | undefined =>
      (projections.has(layer) ? projections : projections.set(layer, projectionOf(scene, layer))).get(layer);
    catchUp(scene);
    for (const label of this.#labels) {
      const { node } = label;
      const point = node.world.slice(12, 15);
      const projection = node.shown && point.every(Number.isFinite) ? projectionFor(node.layer!) : undefined;
      const place = projection?.project(point);
      if (place && projection!.shows(...place)) label.pin(place, projection!.depthOf(point));
      else label.pin(null, 0);
    }
  }

  #openPaths(): void {
    const scene = this.#scene;
    const { content } = scene.chrome;
    const path = new Set<Element>();
    this.#changed = false;
    for (const label of this.#labels) {
      if (!label.isConnected) continue;
      label.toggleAttribute(MARK, true);
      path.add(content);
      for (let at = flatParent(label); at && at !== scene && !path.has(at); at = flatParent(at)) {
        if (!at.hasAttribute(MARK) || this.#path.has(at)) path.add(at);
      }
      adoptStyles(label);
    }
    for (const element of this.#path) if (!path.has(element)) element.removeAttribute(MARK);
    for (const element of path) {
      if (!this.#path.has(element)) element.setAttribute(MARK, 'path');
      adoptStyles(element);
    }
    this.#path = path;
    content.style.cssText = path.size ? OPEN_SLOT : '';
  }
}
