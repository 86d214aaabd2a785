import { Tab } from './tab.js';

function label({ functionName, url }) {
  const file = url.replace(/^http:..[^/]+.(.cache.built.(readable.)?)?/, '').replace(/.*node_modules./, '');
  return `${functionName || '(anonymous)'}  ${file}`;
}

function ranked(costs) {
  const totals = new Map();
  for (const [name, cost] of costs) totals.set(name, (totals.get(name) ?? 0) + cost);
  return [...totals].filter(([, cost]) => cost > 0).sort((a, b) => b[1] - a[1]);
}

/** Bytes allocated a frame, garbage included, in all and by function. */
export async function sampleAllocation(tab, frames) {
  await tab.devtools.send('HeapProfiler.startSampling', {
    samplingInterval: 512,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await tab.call('runFrames', frames);
  const { profile } = await tab.devtools.send('HeapProfiler.stopSampling');
  const flatten = (node) => [
    [label(node.callFrame), node.selfSize / frames],
    ...node.children.flatMap(flatten),
  ];
  const functions = ranked(flatten(profile.head));
  return { functions, bytes: functions.reduce((sum, [, bytes]) => sum + bytes, 0) };
}

async function sampleTime(tab, action, frames = 1) {
  await tab.devtools.send('Profiler.enable');
  await tab.devtools.send('Profiler.setSamplingInterval', { interval: 200 });
  await tab.devtools.send('Profiler.start');
  await action();
  const { nodes, samples, timeDeltas } = (await tab.devtools.send('Profiler.stop')).profile;
  const labels = new Map(nodes.map(({ id, callFrame }) => [id, label(callFrame)]));
  return ranked(samples.map((id, i) => [labels.get(id), (timeDeltas[i + 1] ?? 0) / 1000 / frames]));
}

function print(heading, functions, count, digits) {
  console.log(`\n  ${heading}`);
  for (const [name, cost] of functions.slice(0, count)) {
    console.log(`  ${cost.toFixed(digits).padStart(10)}  ${name}`);
  }
}

/** Runs one of our contenders again, unminified, under the profilers. */
export async function profile(session, entry) {
  const { contender, scenario } = entry;
  if (scenario.isPage) return;
  const tab = await Tab.open(session, { ...entry, readable: true });
  print(`${contender}: self time to mount, ms`, await sampleTime(tab, () => tab.call('mount')), 14, 1);
  if (!scenario.loads) {
    const frames = 3 * entry.frames;
    const run = () => tab.call('runFrames', frames);
    await tab.call('rehearse');
    await run();
    const heading = `${contender}: self time a frame, ms (readPixels is the wait for the GPU)`;
    print(heading, await sampleTime(tab, run, frames), 14, 3);
    const { functions, bytes } = await sampleAllocation(tab, frames);
    print(`${contender}: ${Math.round(bytes)} bytes allocated a frame`, functions, 6, 0);
  }
  await tab.close();
}
