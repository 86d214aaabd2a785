import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { aboutTenTimes } from '../kit/targets.js';
import { fail, options } from './options.js';
import { BENCH } from './paths.js';

const SWEEP_SIZES = [100, 10_000, 100_000];
/** Beyond this a peer takes minutes to mount. */
const MOST_SHAPES = { aframe: 10_000 };

async function load(file) {
  const { default: scenario } = await import(pathToFileURL(join(BENCH, 'scenarios', file)));
  return { name: basename(file, '.js'), targets: [], ...scenario };
}

// The headline scenario goes first.
const files = new Set(['rotators.js', ...readdirSync(join(BENCH, 'scenarios'))]);
export const scenarios = await Promise.all([...files].map(load));

function checkNames(kind, given, known) {
  const unknown = given?.find((name) => !known.includes(name));
  if (unknown) fail(`There is no ${kind} "${unknown}". Choose from: ${[...new Set(known)].join(', ')}.`);
}

/** With so few shapes, a frame is mostly the browser's own cost, so no target applies. */
const withoutTargetsIfSmall = (scenario, size) =>
  scenario.isShapes && size <= SWEEP_SIZES[0] ? { ...scenario, targets: [] } : scenario;

function withScaling(scenario) {
  const others = scenario.targets.filter(({ grown }) => !grown);
  if (options['no-scaling'] || options.sweep) return { ...scenario, targets: others };
  if (!options.scaling || !scenario.size || others.length < scenario.targets.length) return scenario;
  return { ...scenario, targets: [...others, aboutTenTimes(scenario.loads ? 'mount' : 'frame')] };
}

function sizesOf(scenario) {
  if (!scenario.size) return [undefined];
  // A scenario with targets has its own size measured in the usual run.
  const swept = SWEEP_SIZES.filter((size) => scenario.isUntuned || size !== scenario.size);
  return options.sizes ?? (options.sweep && scenario.isShapes ? swept : [scenario.size]);
}

function entriesOf(scenario, size) {
  const entries = Object.keys(scenario.contenders)
    .filter((contender) => options.contenders?.includes(contender) ?? true)
    .filter((contender) => !(size > MOST_SHAPES[contender]))
    .map((contender) => ({ scenario, contender, size }));
  const ours = entries.find(({ contender }) => contender === 'gl-elements');
  if (ours && scenario.targets.some(({ grown }) => grown)) {
    entries.push({ ...ours, size: size * 10, isScaled: true });
  }
  return entries;
}

const raceOf = (scenario, size) => ({ scenario, size, entries: entriesOf(scenario, size) });

/** The races to run: a scenario at one size, with an entry for each contender. */
export function plan() {
  const names = scenarios.map(({ name }) => name);
  const contenders = scenarios.flatMap((scenario) => Object.keys(scenario.contenders));
  checkNames('scenario', options.scenarios, names);
  checkNames('contender', options.contenders, contenders);
  const chosen = options.scenarios.length
    ? options.scenarios.map((name) => scenarios[names.indexOf(name)])
    : scenarios.filter(({ isUntuned, isShapes }) => (options.sweep ? isShapes : !isUntuned));
  return chosen
    .map(withScaling)
    .flatMap((scenario) =>
      sizesOf(scenario).map((size) => raceOf(withoutTargetsIfSmall(scenario, size), size)),
    )
    .filter(({ entries }) => entries.length);
}
