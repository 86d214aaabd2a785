import { portableDemo } from '../demos.js';
import { copyOnClick } from '../dom.js';
import { Thumbnail } from './thumbnail.js';

/**
 * The library keeps each page within the browser's 16 contexts, or 8 on Android. But every frame has a copy
 * of the library that counts only its own, so the gallery has to limit the frames.
 */
const MAX_LIVE = navigator.userAgent.includes('Android') ? 4 : 10;
const PATIENCE_MILLISECONDS = 20_000;

/** In the order of the page. */
const thumbnails: Thumbnail[] = [];
const visible = new Set<Thumbnail>();
/** Longest running first. */
const live = new Set<Thumbnail>();
const drawn = new Set<Thumbnail>();
let pointedAt: Thumbnail | undefined;
let working = false;

/** With more on screen than may run, each runs once to get a still, and again when it is pointed at. */
function nextToStart(): Thumbnail | undefined {
  const hasRoom = [...live].filter((each) => visible.has(each)).length < MAX_LIVE;
  return thumbnails
    .filter((each) => visible.has(each) && !live.has(each))
    .find((each) => hasRoom || each === pointedAt || !drawn.has(each));
}

/** One at a time, so that the page stays responsive. */
async function work(): Promise<void> {
  if (working) return;
  working = true;
  for (let next; (next = nextToStart());) {
    if (live.size >= MAX_LIVE) {
      const others = [...live].filter((each) => each !== pointedAt);
      const oldest = others.find((each) => !visible.has(each)) ?? others[0];
      live.delete(oldest);
      await oldest.freeze();
    }
    live.add(next);
    drawn.add(next);
    // A demo that is slow or broken must not hold up the others.
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
    await Promise.race([next.start().catch(reportError), patience]);
  }
  working = false;
}

for (const card of document.querySelectorAll<HTMLElement>('.card')) {
  const path = card.dataset.path!;
  const thumbnail = new Thumbnail(card.querySelector('.picture')!, path);
  thumbnails.push(thumbnail);
  copyOnClick(card.querySelector('button')!, () => portableDemo(path));
  new IntersectionObserver((entries) => {
    visible[entries.at(-1)!.isIntersecting ? 'add' : 'delete'](thumbnail);
    void work();
  }).observe(thumbnail.box);
  for (const type of ['pointerenter', 'focusin']) {
    card.addEventListener(type, () => {
      pointedAt = thumbnail;
      void work();
    });
  }
}
