import { refuse } from '../../core/values/text.js';

/** How an author wants values written. */
export interface Format {
  /** The kind of value that it can write, if it cannot write both. */
  kind?: 'numbers' | 'dates';
  write(value: number, locale: string | undefined, utc: boolean): string;
  /** Whether it shows all of a value. A tick at 2.5 must not be labelled 3. */
  isExact?(value: number): boolean;
}

export type FormatInput = string | ((value: number) => string);

const formatters = new Map<string, Intl.NumberFormat | Intl.DateTimeFormat>();

/** Making one of Intl's formatters takes far longer than using it, so they are kept. */
function formatter<Options>(
  Formatter: new (locale?: string, options?: Options) => Intl.NumberFormat | Intl.DateTimeFormat,
  locale: string | undefined,
  options: Options,
): { format(value: number): string } {
  const key = JSON.stringify([Formatter.name, locale, options]);
  return formatters.get(key) ?? formatters.set(key, new Formatter(locale, options)).get(key)!;
}

export const writeNumber = (
  value: number,
  locale: string | undefined,
  options: Intl.NumberFormatOptions,
): string =>
  formatter(Intl.NumberFormat, locale, options)
    .format(value || 0)
    .replace(/E(?=-?\d)/, 'e');

export const writeDate = (
  value: number,
  locale: string | undefined,
  utc: boolean,
  options: Intl.DateTimeFormatOptions,
): string =>
  formatter(Intl.DateTimeFormat, locale, { ...options, timeZone: utc ? 'UTC' : undefined }).format(value);

/** Where each of strftime's numbers is in an ISO date. */
const DIGITS: Record<string, number[]> = {
  Y: [0, 4],
  y: [2, 4],
  m: [5, 7],
  d: [8, 10],
  H: [11, 13],
  M: [14, 16],
  S: [17, 19],
  L: [20, 23],
};
const NAMES: Record<string, Intl.DateTimeFormatOptions> = {
  b: { month: 'short' },
  B: { month: 'long' },
  a: { weekday: 'short' },
  A: { weekday: 'long' },
};

function dateFormat(pattern: string): Format {
  if (/%(?!-?[YymdHMSLbBaA])/.test(pattern))
    refuse(pattern, 'has a field other than %Y, %y, %m, %b, %B, %d, %a, %A, %H, %M, %S and %L');
  return {
    kind: 'dates',
    write(value, locale, utc) {
      const iso = new Date(utc ? value : value - new Date(value).getTimezoneOffset() * 60_000).toISOString();
      return pattern.replace(/%(-?)(.)/g, (_, unpadded: string, field: string) => {
        const digits = DIGITS[field] && iso.slice(...DIGITS[field]);
        return digits ? `${unpadded ? +digits : digits}` : writeDate(value, locale, utc, NAMES[field]);
      });
    },
  };
}

/** The usual part of d3-format's specifiers, with any currency sign, and then a unit. */
const SPECIFIER = /^(\+)?(\p{Sc})?(,)?(?:\.(1?\d))?(~)?([dfse%])?([ %°].*)?$/u;

function numberFormat(specifier: string): Format {
  const [, sign, currency = '', comma, precision, trim, type, unit = ''] =
    SPECIFIER.exec(specifier) ?? refuse(specifier, 'is not a format such as ,.2f or .0% or $~s or %b %Y');
  const digits = type === 'd' ? 0 : +precision;
  const options: Intl.NumberFormatOptions = {
    signDisplay: sign ? 'exceptZero' : 'auto',
    useGrouping: !!comma,
    style: type === '%' ? 'percent' : 'decimal',
    notation: type === 's' ? 'compact' : type === 'e' ? 'scientific' : 'standard',
    ...(isNaN(digits) || type === 's'
      ? { maximumSignificantDigits: digits || 15 }
      : { minimumFractionDigits: trim ? 0 : digits, maximumFractionDigits: digits }),
  };
  const rounded = (value: number): string => {
    if (type === 's') return value.toPrecision(digits || 15);
    return type === 'e' ? value.toExponential(digits) : value.toFixed(digits + (type === '%' ? 2 : 0));
  };
  return {
    kind: 'numbers',
    write: (value, locale) =>
      writeNumber(value, locale, options).replace(/(?=\p{Nd})/u, () => currency) + unit,
    isExact: (value) => isNaN(digits) || +rounded(value) === value,
  };
}

/** Throws for what is no format. */
export function toFormat(given: FormatInput): Format {
  if (typeof given === 'function') return { write: (value) => String(given(value)) };
  if (typeof given !== 'string') refuse(given, 'is neither text nor a function');
  return /%-?[a-z]/i.test(given) ? dateFormat(given) : numberFormat(given.trim());
}

export function parseFormat(value: unknown): FormatInput {
  toFormat(value as FormatInput);
  return value as FormatInput;
}
