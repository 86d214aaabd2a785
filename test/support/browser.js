// Real input, media settings and screenshots. Each is undone when the test ends.
import options from '/test-options.js';
import { executeServerCommand } from '@web/test-runner-commands';
import { afterTest } from './cleanup.js';
import { need } from './drivers.js';
import { frames } from './observe.js';
import { readPixels } from './pictures.js';

const callPage = (method, ...args) => executeServerCommand('call-page', { method, args });

/** Where a point in CSS pixels from an element's top left is in the window. */
function inWindow(element, x, y) {
  const { left, top } = element.getBoundingClientRect();
  return [left + x, top + y];
}

let mouseMoved = false;
const heldButtons = new Set();
const heldKeys = new Set();

async function parkMouse() {
  for (const button of heldButtons) await mouse.up(button);
  await callPage('mouse.move', innerWidth - 1, innerHeight - 1);
  mouseMoved = false;
}

/** Positions are CSS pixels from the top left of `element`. */
export const mouse = {
  async move(element, x, y, steps = 1) {
    if (!mouseMoved) afterTest(parkMouse);
    mouseMoved = true;
    await callPage('mouse.move', ...inWindow(element, x, y), { steps });
  },
  async down(button = 'left') {
    if (button !== 'left') need('otherButtons');
    heldButtons.add(button);
    await callPage('mouse.down', { button });
  },
  async up(button = 'left') {
    heldButtons.delete(button);
    await callPage('mouse.up', { button });
  },
  async click(element, x, y, button) {
    await mouse.drag(element, [x, y], undefined, button);
  },
  async drag(element, from, to, button) {
    await mouse.move(element, ...from);
    await mouse.down(button);
    if (to) await mouse.move(element, ...to, 4);
    await mouse.up(button);
  },
  async wheel(element, x, y, deltaY) {
    if (heldKeys.size > 0) need('wheelWithKeys');
    await mouse.move(element, x, y);
    await callPage('mouse.wheel', { deltaY });
    await frames(2);
  },
};

function touchCommand(action, finger, [x, y] = []) {
  need('touch');
  return executeServerCommand('touch', { action, finger, x, y });
}

/** Positions are CSS pixels from the top left of `element`. `finger` tells several touches apart. */
export const touch = {
  start: (element, x, y, finger = 0) => touchCommand('start', finger, inWindow(element, x, y)),
  move: (element, x, y, finger = 0) => touchCommand('move', finger, inWindow(element, x, y)),
  end: (finger = 0) => touchCommand('end', finger),
  async tap(element, x, y) {
    await touch.start(element, x, y);
    await touch.end();
  },
};

/** Keys have puppeteer's names: `ArrowLeft`, `Control`, `a`. */
export const keyboard = {
  press: (key) => callPage('keyboard.press', key),
  type: (text) => callPage('keyboard.type', text),
  up(key) {
    heldKeys.delete(key);
    return callPage('keyboard.up', key);
  },
  down(key) {
    heldKeys.add(key);
    afterTest(() => keyboard.up(key));
    return callPage('keyboard.down', key);
  },
};

/** Takes `{ reducedMotion: 'reduce', colorScheme: 'dark' }`, or either alone. */
export async function emulateMedia({ reducedMotion = 'no-preference', colorScheme = 'light' }) {
  need('emulateMedia');
  afterTest(() => callPage('emulateMediaFeatures', []));
  await callPage('emulateMediaFeatures', [
    { name: 'prefers-reduced-motion', value: reducedMotion },
    { name: 'prefers-color-scheme', value: colorScheme },
  ]);
  // Media queries tell their listeners at the next frame.
  await frames();
}

/** Resizes the window, or changes its `devicePixelRatio`. */
export async function setViewport({ width = 800, height = 600, pixelRatio = 1 }) {
  if (!Number.isInteger(pixelRatio)) need('fractionalPixelRatio');
  afterTest(() => callPage('setViewport', { width: 800, height: 600, deviceScaleFactor: 1 }));
  await callPage('setViewport', { width, height, deviceScaleFactor: pixelRatio });
  await frames();
}

/** The picture that is really on screen where `element` is, page background included. `path` saves it too. */
export async function screenshot(element, path) {
  // WebKit's driver takes what its window has been sent, which can be a frame behind the page.
  if (options.suite === 'webkit') await frames(2);
  const { left, top, width, height } = element.getBoundingClientRect();
  const clip = { x: left + scrollX, y: top + scrollY, width, height };
  const base64 = await executeServerCommand('screenshot', { clip, path });
  return readPixels(await (await fetch(`data:image/png;base64,${base64}`)).blob());
}

export function collectGarbage() {
  need('collectGarbage');
  return executeServerCommand('collect-garbage');
}
