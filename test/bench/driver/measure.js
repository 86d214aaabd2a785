import { launch } from './browser.js';
import { options } from './options.js';
import { sampleAllocation } from './profile.js';
import { quiet } from './quiet.js';
import { Tab } from './tab.js';

const ROUND_MS = 150;
const FRAMES_BEFORE_PICTURE = 3;

/** Enough frames to fill a round, and at least two unless they are very slow. */
export const framesFor = (frameMs) => Math.max(frameMs > 250 ? 1 : 2, Math.round(ROUND_MS / frameMs));

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function record(entry, figures) {
  for (const [metric, value] of Object.entries(figures)) (entry.samples[metric] ??= []).push(value);
}

/** Gives each entry a turn. One that fails drops out, and the others go on. */
async function inTurn(entries, round, action) {
  for (const entry of round % 2 ? entries.toReversed() : entries) {
    if (entry.error) continue;
    try {
      await action(entry);
    } catch (error) {
      entry.error = error.message.split('\n')[0];
    }
  }
}

async function mount(session, entry) {
  await entry.tab?.close();
  const tab = (entry.tab = await Tab.open(session, entry));
  const before = entry.scenario.isPage ? 0 : await tab.heap();
  // A whole page has loaded by now, and had its quiet before that.
  if (entry.scenario.loads && !entry.scenario.isPage) await quiet();
  record(entry, { mount: await tab.call('mount') });
  // A contender may take figures of its own.
  record(entry, await tab.page.evaluate(() => globalThis.figures ?? {}));
  record(entry, { heap: (await tab.heap()) - before });
}

async function inspect(entry) {
  const { tab, scenario } = entry;
  if (!scenario.loads) {
    await tab.call('runFrames', FRAMES_BEFORE_PICTURE - 1);
    record(entry, await tab.call('countCalls'));
  }
  Object.assign(entry, await tab.call('describeContext'));
  if (scenario.picture !== false) entry.picture = await tab.screenshot();
}

async function warmUp(entry) {
  await entry.tab.call('rehearse');
  const first = await entry.tab.call('runFrames', 1);
  entry.frames = framesFor(first > 500 ? first : await entry.tab.call('runFrames', 2 * framesFor(first)));
}

/** Each contender runs alone, in a browser that keeps to the display's rate, since that is what a visitor gets. */
async function runInRealTime(session, entries) {
  const { realTime } = entries[0].scenario;
  const browser = await launch(true);
  for (let round = 0; round < realTime.rounds; round++)
    await inTurn(entries, round, async (entry) => {
      const tab = await Tab.open({ ...session, browser }, entry);
      try {
        await quiet();
        record(entry, await tab.call('run', realTime));
        Object.assign(entry, await tab.call('describeContext'));
        entry.picture ??= await tab.screenshot();
      } finally {
        await tab.close();
      }
    });
  await browser.close();
}

/** All stay open and take turns, so that a slow spell on the machine falls on them alike. */
async function runInTurns(session, entries) {
  const [{ scenario }] = entries;
  for (let load = 0; load < (scenario.loads?.(options.rounds) ?? 1); load++) {
    await inTurn(entries, load, (entry) => mount(session, entry));
  }
  await inTurn(entries, 0, inspect);
  if (!scenario.loads) {
    await inTurn(entries, 0, warmUp);
    for (let round = 0; round < (scenario.rounds?.(options.rounds) ?? options.rounds); round++) {
      await inTurn(entries, round, async (entry) => record(entry, await entry.tab.time(entry.frames)));
    }
  }
  if (scenario.targets.some(({ metric }) => metric === 'allocatedEach')) {
    const ours = entries.filter(({ contender, isScaled }) => contender === 'gl-elements' && !isScaled);
    await inTurn(ours, 0, async (entry) => {
      const { bytes } = await sampleAllocation(entry.tab, entry.frames);
      record(entry, { allocatedEach: bytes / entry.size });
    });
  }
}

/** Adds `figures`, `picture` or `error` to each `{ scenario, contender, size }`. */
export async function measure(session, entries) {
  for (const entry of entries) entry.samples = {};
  await (entries[0].scenario.realTime ? runInRealTime : runInTurns)(session, entries);
  for (const entry of entries) {
    await entry.tab?.close();
    const samples = entry.error ? [] : Object.entries(entry.samples);
    entry.figures = Object.fromEntries(samples.map(([metric, values]) => [metric, median(values)]));
  }
}
