// A script can freeze the whole tab in ways that the loop guard does not see, and its draft would do so again
// on every visit. So a mark is stored while a script starts, and one that is still there was left by a freeze.
const KEY = `gl-elements.starting.${document.documentElement.dataset.page}`;

let isOurs = false;

/** Without storage there are no drafts either, so there is nothing to protect. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const frozeLastTime = (): boolean => !isOurs && !!attempt(() => localStorage.getItem(KEY));

export function setFreezeMark(present: boolean): void {
  isOurs = present;
  attempt(() => (present ? localStorage.setItem(KEY, '1') : localStorage.removeItem(KEY)));
}

addEventListener('pagehide', () => isOurs && setFreezeMark(false));
