import { cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';

const WINDOW_MS = 100;
const MOST_WINDOWS = 20;

const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);

/** Waits until the browser has finished opening and closing tabs, work that a page load would be charged for. */
export async function quiet() {
  for (let i = 0; i < MOST_WINDOWS; i++) {
    const before = busyMs();
    await setTimeout(WINDOW_MS);
    if (busyMs() - before <= WINDOW_MS / 5) return;
  }
}
