// What each browser's driver cannot do. A test is skipped for these reasons and no other.

const LACKED_BY = {
  /** WebKitGTK's driver turns touches into mouse events. */
  touch: ['webkit'],
  /** A swipe that scrolls the page. Firefox's driver sends touches straight to the page. */
  touchScrolling: ['firefox', 'webkit'],
  /** The middle and right buttons. WebKitGTK's driver presses them, but always releases the left one. */
  otherButtons: ['webkit'],
  /** WebKitGTK's driver leaves held keys out of wheel events. */
  wheelWithKeys: ['webkit'],
  /** GTK scales windows by whole numbers only. */
  fractionalPixelRatio: ['webkit'],
  emulateMedia: ['firefox'],
  /** Firefox's `TestUtils.gc` leaves elements, even ones that nothing holds. */
  collectGarbage: ['firefox', 'webkit'],
};

const { userAgent } = navigator;
const browser = /Firefox/.test(userAgent) ? 'firefox' : /Chrome/.test(userAgent) ? 'chromium' : 'webkit';

function isLacking(command) {
  if (!(command in LACKED_BY)) throw new Error(`"${command}" is not one of ${Object.keys(LACKED_BY)}`);
  return LACKED_BY[command].includes(browser);
}

/** `it`, or `it.skip` where the driver lacks one of the commands: `itWith('touch')('pinches', ...)`. */
export const itWith = (...commands) => (commands.some(isLacking) ? it.skip : it);

/** Fails a test that uses a lacking command without saying so. */
export function need(command) {
  if (isLacking(command)) throw new Error(`The ${browser} driver lacks this: use itWith('${command}')`);
}
