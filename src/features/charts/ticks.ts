import { ticks as evenTicks } from 'd3-array';
import { timeTicks, utcTicks } from 'd3-time';
import { writeDate, writeNumber, type Format } from './format.js';

/** What an axis or a colour bar measures, and how it is written. */
export interface Measure {
  low: number;
  high: number;
  log?: boolean;
  dates?: boolean;
  utc?: boolean;
  /** The names of the whole numbers, for a column of text. */
  categories?: readonly string[];
  format?: Format;
  locale?: string;
}

export interface Tick {
  value: number;
  /** A date may have a second line, with the larger units. */
  text: string;
}

const DAY = 86_400_000;
const MAX_NAME_LENGTH = 24;
const YEAR: Intl.DateTimeFormatOptions = { year: 'numeric' };
const MONTH_AND_DAY: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' };
const DATE = { ...YEAR, ...MONTH_AND_DAY };
const MINUTE: Intl.DateTimeFormatOptions = { hour: 'numeric', minute: 'numeric' };

/** For ticks at least so far apart: what each shows, and what is shown under it when that changes. */
const DATE_PARTS: [number, Intl.DateTimeFormatOptions, Intl.DateTimeFormatOptions?][] = [
  [360 * DAY, YEAR],
  [27 * DAY, { month: 'short' }, YEAR],
  [0.9 * DAY, MONTH_AND_DAY, YEAR],
  [60_000, MINUTE, DATE],
  [1000, { ...MINUTE, second: 'numeric' }, DATE],
  [0, { ...MINUTE, second: 'numeric', fractionalSecondDigits: 3 }, DATE],
];

export const hasRepeats = (texts: string[]): boolean => new Set(texts).size < texts.length;

function dateTicks({ low, high, utc = false, format, locale }: Measure, count: number): Tick[] {
  let values = (utc ? utcTicks : timeTicks)(new Date(low), new Date(high), count).map(Number);
  const step = values[1] - values[0] || (high - low) / count;
  // D3 has no step between one second or minute and five.
  if ((step === 1000 || step === 60_000) && values.length > 1.4 * count)
    values = values.filter((value) => value % (2 * step) === 0);
  const [, own, larger] = DATE_PARTS.find(([least]) => step >= least)!;
  const write = (value: number): string =>
    format?.write(value, locale, utc) ?? writeDate(value, locale, utc, own);
  if (format?.kind) {
    // A pattern of years must label the start of each year, and not the months between.
    const starts = values.filter((value) => write(value - 1) !== write(value));
    values = starts.length ? starts : values.slice(0, 1);
  }
  const texts = values.map(write);
  const repeats = hasRepeats(texts);
  let last = '';
  return values.map((value, index) => {
    const below = larger && (repeats || !format) ? writeDate(value, locale, utc, larger) : '';
    const shown = last !== (last = below) || repeats;
    return { value, text: texts[index] + (below && shown ? `\n${below}` : '') };
  });
}

function logValues(low: number, high: number, count: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const perDecade = count / Math.log10(high / low);
  const multiples = perDecade > 2.2 ? [1, 2, 5] : perDecade > 1.5 ? [1, 3] : [1];
  const every = Math.ceil(0.6 / perDecade);
  const values: number[] = [];
  for (let power = first; power <= last; power++)
    if (!(power % every)) values.push(...multiples.map((multiple) => +`${multiple}e${power}`));
  return values.filter((value) => value >= low && value <= high);
}

function numberTicks({ low, high, log, format, locale }: Measure, count: number): Tick[] {
  const even = !log || high < 10 * low;
  const values = (even ? evenTicks(low, high, count) : logValues(low, high, count)).filter(
    (value) => format?.isExact?.(value) !== false,
  );
  const largest = Math.max(...values.map(Math.abs));
  const step = even ? values[1] - values[0] || (high - low) / 10 : values[0];
  const coarse = !even || step * 1e4 > largest;
  const isExtreme = largest >= 1e15 || (even ? largest && largest < 1e-4 : step < 1e-5);
  const notation = coarse && isExtreme ? 'scientific' : coarse && largest >= 1e6 ? 'compact' : 'standard';
  const decimals = Math.min(20, Math.max(0, Math.ceil(-Math.log10(step) - 0.01)));
  const options: Intl.NumberFormatOptions = {
    notation,
    // Years are not grouped.
    useGrouping: largest >= 1e4,
    ...(even && notation === 'standard' && values.length > 1
      ? { minimumFractionDigits: decimals, maximumFractionDigits: decimals }
      : { maximumSignificantDigits: 15 }),
  };
  return values.map((value) => ({
    value,
    text: format?.write(value, locale, false) ?? writeNumber(value, locale, options),
  }));
}

function categoryTicks({ low, high, categories }: Measure, count: number): Tick[] {
  const every = Math.ceil((high - low) / count);
  const ticks: Tick[] = [];
  const last = Math.min(high, categories!.length - 1);
  for (let value = Math.max(0, Math.ceil(low / every)) * every; value <= last; value += every) {
    const name = categories![value].replace(/\s+/g, ' ');
    ticks.push({
      value,
      text: name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH - 1)}…` : name,
    });
  }
  return ticks;
}

/** About `count` round values, with their labels. */
export const ticksOf = (measure: Measure, count: number): Tick[] =>
  (measure.categories ? categoryTicks : measure.dates ? dateTicks : numberTicks)(measure, count);
