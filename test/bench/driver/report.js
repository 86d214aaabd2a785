import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from './measure.js';
import { options } from './options.js';
import { ROOT } from './paths.js';

const number = (value) =>
  value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
const scaled = (divisor, unit) => (value) => `${number(value / divisor)}${unit}`;

const METRICS = {
  main: ['Main thread', scaled(1, ' ms')],
  frame: ['Whole frame', scaled(1, ' ms')],
  pageFrame: ["The page's frame", scaled(1, ' ms')],
  pixels: ['Pixels drawn', number],
  draws: ['Draw calls', number],
  uploaded: ['Uploaded', scaled(1e3, ' kB')],
  mount: ['Mount', scaled(1, ' ms')],
  longestTask: ['Longest task', (value) => (value ? `${number(value)} ms` : 'Under 50 ms')],
  heap: ['Heap', scaled(1e6, ' MB')],
  allocatedEach: ['Allocated a shape', scaled(1, ' B')],
};
const COLUMNS = ['main', 'frame', 'pageFrame', 'pixels', 'draws', 'uploaded', 'mount', 'heap'];

const title = ({ scenario, size }) => scenario.title.replace('#', size?.toLocaleString('en'));

/** Round by round, since a slow spell on the machine falls on both alike. */
const ratioOf = (metric, entry, other) =>
  median(entry.samples[metric].map((sample, round) => sample / other.samples[metric][round]));

/** A target's row, or nothing where a contender that it needs was left out of the run. */
function judge({ metric, peers, grown, limit, contender }, { entries, size }) {
  const [name, format] = METRICS[metric];
  const find = (wanted) => entries.find((entry) => entry.contender === wanted && !entry.isScaled);
  const subject = grown ? entries.find(({ isScaled }) => isScaled) : find(contender);
  const others = (grown ? [contender] : (peers ?? [])).map(find);
  if (!subject || others.includes(undefined)) return [];
  const what = contender === 'gl-elements' ? name : `${name}, ${contender}`;
  if ([subject, ...others].some(({ error }) => error)) return [[what, '', '', '', '', 'failed']];

  const value = subject.figures[metric];
  const verdict = (measured, most) => (measured <= most ? 'met' : 'missed');
  if (!others.length) {
    const most = typeof limit === 'function' ? limit(size) : limit;
    return [[what, format(value), '', '', format(most), verdict(value, most)]];
  }
  const best = others.reduce((a, b) => (a.figures[metric] <= b.figures[metric] ? a : b));
  const ratio = ratioOf(metric, subject, best);
  const against = `${format(best.figures[metric])} (${grown ? 'own size' : best.contender})`;
  const row = [grown ? `${what} at 10× the size` : what, format(value), against];
  return [[...row, `${number(ratio)}×`, `${limit}×`, verdict(ratio, limit)]];
}

const TARGET_HEADINGS = ['Target', 'gl-elements', 'Against', 'Ratio', 'At most', 'Result'];
const targetRows = (race) => race.scenario.targets.flatMap((target) => judge(target, race));

const FIGURE_HEADINGS = ['Contender', ...COLUMNS.map((metric) => METRICS[metric][0]), 'Pixels unlike'];
const figureRows = ({ entries }) =>
  entries.map(({ contender, isScaled, figures, differs }) => [
    isScaled ? `${contender}, 10× the size` : contender,
    ...COLUMNS.map((metric) => (metric in figures ? METRICS[metric][1](figures[metric]) : '')),
    differs === undefined ? '' : `${(differs * 100).toFixed(2)}%`,
  ]);

export const failures = (race) =>
  race.entries
    .filter(({ error }) => error)
    .map(({ contender, error }) => `FAILED ${race.scenario.name}, ${contender}: ${error}`);

function padded(rows) {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
}

function printTable(headings, rows) {
  if (!rows.length) return;
  for (const row of padded([headings, ...rows])) console.log(`  ${row.join('  ').trimEnd()}`);
  console.log();
}

export function printRace(race) {
  console.log(`\n${race.scenario.name}: ${title(race)}\n`);
  printTable(FIGURE_HEADINGS, figureRows(race));
  printTable(TARGET_HEADINGS, targetRows(race));
  for (const line of failures(race)) console.log(`  ${line}`);
}

export function tally(races) {
  const results = races.flatMap(targetRows).map((row) => row.at(-1));
  const count = (result) => results.filter((other) => other === result).length;
  return `${count('met')} of ${results.length} targets met, ${count('missed')} missed`;
}

function table(headings, rows) {
  const [head, ...body] = padded([['Scenario', ...headings], ...rows]);
  const rule = head.map((cell) => '-'.repeat(cell.length));
  return [head, rule, ...body].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

const named = (name, rows) => rows.map((row, i) => [i ? '' : name, ...row]);
const raceTable = (races, headings, rowsOf) =>
  table(
    headings,
    races.flatMap((race) => named(title(race), rowsOf(race))),
  );

/** Our own figures in one race, or their ratios to a peer's. */
function sweepCell(race, contender) {
  const [ours, entry] = ['gl-elements', contender].map((name) =>
    race?.entries.find((other) => other.contender === name),
  );
  if (!ours || !entry) return '';
  if (ours.error ?? entry.error) return 'failed';
  const figure = (metric) =>
    entry === ours ? METRICS[metric][1](ours.figures[metric]) : `${number(ratioOf(metric, ours, entry))}×`;
  return (race.scenario.loads ? ['mount', 'heap'] : ['main', 'frame']).map(figure).join(' / ');
}

/** A row for each contender in each scenario, and a column for each size. */
function sweepTable(races) {
  const sizes = [...new Set(races.map(({ size }) => size))].sort((a, b) => a - b);
  const rows = [...new Map(races.map(({ scenario }) => [scenario.name, scenario])).values()].flatMap(
    (scenario) => {
      const raceAt = (size) =>
        races.find((race) => race.scenario.name === scenario.name && race.size === size);
      const row = (contender) => [contender, ...sizes.map((size) => sweepCell(raceAt(size), contender))];
      return named(scenario.title.replace('#', 'N'), Object.keys(scenario.contenders).map(row));
    },
  );
  return table(['Contender', ...sizes.map((size) => `N = ${size.toLocaleString('en')}`)], rows);
}

export function markdown(races, setting) {
  const results = options.sweep
    ? [sweepTable(races)]
    : [`${tally(races)}.`, raceTable(races, TARGET_HEADINGS, targetRows)];
  return [setting.map((line) => `- ${line}`).join('\n'), ...results].join('\n\n');
}

/** Every contender's figures, which are too many for the docs. */
export const contendersTable = (races) => raceTable(races, FIGURE_HEADINGS, figureRows);

export function updateDocs(results) {
  const path = join(ROOT, 'docs/performance.md');
  const marked = /(<!-- results -->)[^]*(<!-- \/results -->)/;

  const text = readFileSync(path, 'utf8').replace(
    marked,
    (_, start, end) => `${start}\n\n${results}\n\n${end}`,
  );
  writeFileSync(path, text);
}
