import { css } from '@lit/reactive-element';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { localeOf } from '../../core/dom/locale.js';
import { offsetOf, originalOf } from '../../core/dom/scene/coordinates.js';
import { adoptStyles } from '../../core/dom/adopt-styles.js';
import { parseColor } from '../../core/values/color.js';

import { pickLater, type Hit } from '../pointer/pick.js';
import { projectionAlong } from '../projection/pass-projection.js';
import { describe } from './describe.js';

// In CSS pixels.
/** How near to a point or a line the pointer must be. */
const RADIUS = 20;
/** From the point to the box. */
const OFFSET = 12;

const STYLES = css`
  .tip {
    position: absolute;
    top: 0;
    left: 0;
    box-sizing: border-box;
    pointer-events: none;
  }
  [part='marker'] {
    width: 12px;
    height: 12px;
    margin: -6px;
    border: 2px solid;
    border-radius: 50%;
  }
  [part='tooltip'] {
    display: grid;
    grid-template-columns: auto auto;
    gap: 0 0.8em;
    width: max-content;
    max-width: min(100%, 26em);
    max-height: 100%;
    margin: 0;
    padding: 0.4em 0.7em;
    overflow: hidden;
    border: 1px solid #8886;
    border-radius: 4px;
    font-size: 0.75em;
    line-height: 1.4;
    background: var(--gl-paper);
    box-shadow: 0 2px 8px #0003;
  }
  dt,
  dd {
    margin: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  dd {
    font-weight: 600;
  }
`;

/** Shows the row under the pointer, for those of a scene's shapes that have `tooltip`. */
export class Tooltip {
  readonly #scene: GlScene;
  readonly #box: HTMLElement;
  readonly #marker: HTMLElement;
  /** Where the pointer is, in CSS pixels from the scene's top left. */
  #place: number[] | undefined;
  #wanted = false;
  #busy = false;

  constructor(scene: GlScene) {
    const create = (tag: string, part: string): HTMLElement =>
      Object.assign(scene.ownerDocument.createElement(tag), { part, className: 'tip' });
    this.#scene = scene;
    this.#marker = create('i', 'marker');
    this.#box = Object.assign(create('dl', 'tooltip'), { role: 'tooltip' });
    const { picture } = scene.dom;
    const follow = (heard: PointerEvent): void => {
      const event = originalOf(heard);
      if (!event) return;
      const drags =
        event.type === 'pointermove' &&
        event.buttons &&
        (event.pointerType !== 'touch' || scene.graph.pointer.steers);
      // A move over a shape has been given the shape's path in place of its own.
      const path = Event.prototype.composedPath.call(event);
      this.#moveTo(!drags && path.includes(picture) ? offsetOf(event, picture) : undefined);
    };
    scene.addEventListener('pointerdown', follow, true);
    scene.addEventListener('pointermove', follow, true);
    scene.addEventListener('pointercancel', this.#hide);
    // A finger hides what it points at, so the tooltip stays after it, until a touch elsewhere.
    scene.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || this.#hide());
    scene.loop.addEventListener('drawn', () => this.#place && queueMicrotask(() => this.#look()));
  }

  readonly #hide = (): void => this.#moveTo(undefined);

  readonly #dismiss = (event: Event): void => {
    const { key } = event as KeyboardEvent;
    if (key ? key === 'Escape' : !event.composedPath().includes(this.#scene)) this.#hide();
  };

  #moveTo(place: number[] | undefined): void {
    const page = this.#scene.ownerDocument;
    this.#place = place;
    for (const type of ['keydown', 'pointerdown'])
      page[place ? 'addEventListener' : 'removeEventListener'](type, this.#dismiss, true);
    if (place) void this.#look();
    else this.#show(null);
  }

  /** One pick is under way at a time, and moves that come meanwhile are joined into the next. */
  async #look(): Promise<void> {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#wanted && this.#place) {
        this.#wanted = false;
        this.#show(await pickLater(this.#scene, this.#place, RADIUS));
      }
    } finally {
      this.#busy = false;
    }
  }

  #show(hit: Hit | null): void {
    const [scene, box, marker, pointer] = [this.#scene, this.#box, this.#marker, this.#place];
    const projection =
      pointer && hit && (hit.element as { tooltip?: boolean }).tooltip && projectionAlong(scene, hit.route);
    const locale = localeOf(scene);
    const distanceTo = (place: number[]): number =>
      Math.hypot(place[0] - pointer![0], place[1] - pointer![1]);
    const [nearest] = (projection ? describe(hit, locale) : [])
      .flatMap(({ entries, point }) => {
        const place = point.every(Number.isFinite) && projection && projection.project(point);
        return place ? { entries, place } : [];
      })
      .sort((a, b) => distanceTo(a.place) - distanceTo(b.place));
    if (!nearest) return [box, marker].forEach((element) => element.remove());

    box.replaceChildren(
      ...nearest.entries.flat().map((value, at) => {
        const textContent = value.toLocaleString(locale, { maximumSignificantDigits: +value < 1e7 ? 7 : 15 });
        return Object.assign(scene.ownerDocument.createElement(at % 2 ? 'dd' : 'dt'), { textContent });
      }),
    );
    adoptStyles(scene.shadowRoot!, STYLES);
    if (!box.isConnected) scene.shadowRoot!.append(marker, box);
    // The text has the page's colour, and the paper must suit that whatever the page's own is made of.
    const [red, green, blue] = parseColor(getComputedStyle(box).color);
    box.style.setProperty('--gl-paper', red + green + blue > 1.5 ? '#222' : '#fff');
    const room = [scene.clientWidth - box.offsetWidth, scene.clientHeight - box.offsetHeight];
    const size = [box.offsetWidth, box.offsetHeight];
    // Above and to the right, where a finger does not cover it, or else on the other side.
    const corner = nearest.place.map((at, axis) => {
      const sides = [at + OFFSET, at - OFFSET - size[axis]];
      const fitting = (axis ? sides.reverse() : sides).find((side) => side >= 0 && side <= room[axis]);
      return Math.round(fitting ?? Math.max(0, Math.min(room[axis], at - size[axis] / 2)));
    });
    box.style.translate = corner.map((at) => `${at}px`).join(' ');
    marker.style.translate = nearest.place.map((at) => `${at}px`).join(' ');
  }
}
