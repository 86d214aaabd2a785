// Date.parse is of no use here: it differs between browsers, takes 03/04 for March, and finds a date in "Plot 7".

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const SECONDS_PER_DAY = 86_400;
/** The serial number of 1 January 1970 in a spreadsheet. */
const SERIAL_EPOCH = 25_569;
/** Timestamps in milliseconds have been above this since 1973. */
export const LEAST_TIMESTAMP = 1e11;

const ZONE = /(?:z|utc|gmt|([-+]\d\d):?(\d\d)?)/.source;
const TIME = `(?:[t, ]+(\\d\\d?):(\\d\\d)(?::(\\d\\d(?:[.,]\\d+)?))? ?(?:([ap])\\.?m\\.?)? ?${ZONE}{0,2})?`;
/** The first three groups of each are the parts of the date, and the rest are those of `TIME`. */
const YEAR_FIRST = new RegExp(`^(\\d{4})[-/.年](\\d\\d?)(?:[-/.月](\\d\\d?)日?)?${TIME}$`, 'i');
const YEAR_LAST = new RegExp(`^(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d\\d|\\d{4})${TIME}$`, 'i');
const NAMED = new RegExp(
  `^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(\\d\\d?|[a-z]{3,})(?:st|nd|rd|th)?[-/. ]+` +
    `(?:(\\d\\d?|[a-z]{3,})(?:st|nd|rd|th)?[-/., ]+)?(\\d\\d|\\d{4})${TIME}$`,
  'i',
);

const monthNamed = (name = ''): number =>
  MONTHS.findIndex((month) => name && month.startsWith(name.toLowerCase())) + 1;

/** Whether a date says which zone it is in, and so is an instant and not a reading of a clock. */
export const hasZone = (text: string): boolean => new RegExp(`:\\d\\d[.,\\d apm]*${ZONE}`, 'i').test(text);

function toTime(year: string, month: number, day: number, parts: readonly string[]): number {
  const [, , , , hour = 0, minute = 0, second = '', half, zoneHour, zoneMinute = 0] = parts;
  // As in POSIX, a year of two digits is from 1969 to 2068.
  const fullYear = +year + (year.length > 2 ? 0 : +year < 69 ? 2000 : 1900);
  const date = Date.UTC(fullYear, month - 1, day);
  const exists = month >= 1 && month <= 12 && day >= 1 && (day < 29 || date < Date.UTC(fullYear, month));
  if (!exists || +hour > (half ? 12 : 24) || +minute > 59) return NaN;
  const hours = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour;
  const offset = zoneHour ? +zoneHour * 60 + +(zoneHour[0] + zoneMinute) : 0;
  return date + (hours * 60 + +minute - offset) * 60_000 + (second ? +second.replace(',', '.') * 1000 : 0);
}

/** Milliseconds since 1970, or NaN. A date with no zone is read as UTC. `order` is for dates such as 03/04/2026. */
export function readDate(text: string, order: DateOrder): number {
  let parts = YEAR_FIRST.exec(text);
  // 2024.1 is a number.
  if (parts) return parts[3] || text[4] !== '.' ? toTime(parts[1], +parts[2], +(parts[3] ?? 1), parts) : NaN;
  const tidied = text.normalize('NFKC').trim();
  if (tidied !== text) return readDate(tidied, order);
  if ((parts = YEAR_LAST.exec(text))) {
    const [year, month, day] = [...'ymd'].map((part) => parts![order.indexOf(part) + 1]);
    return toTime(year, +month, +day, parts);
  }
  if (!(parts = NAMED.exec(text))) return NaN;
  const [, first, second, year] = parts;
  // "Mar 14" may be a day or a month.
  if (!second && year.length < 4) return NaN;
  return monthNamed(first)
    ? toTime(year, monthNamed(first), +(second ?? 1), parts)
    : toTime(year, monthNamed(second), +first, parts);
}

/** Reads a year, a spreadsheet's serial number, 20260314, or seconds or milliseconds since 1970. */
export function readNumericDate(text: string): number {
  const number = +text;
  const parts = /^([12]\d{3})(?:(\d\d)(\d\d))?$/.exec(text);
  if (parts) return toTime(parts[1], +(parts[2] ?? 1), +(parts[3] ?? 1), parts);
  if (number >= 1e4 && number < 8e4) return Math.round((number - SERIAL_EPOCH) * SECONDS_PER_DAY) * 1000;
  return number >= 1e8 && number < 1e14 ? number * (number < LEAST_TIMESTAMP ? 1000 : 1) : NaN;
}
