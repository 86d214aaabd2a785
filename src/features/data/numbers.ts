export const DECIMALS = ['.', ','] as const;
export type Decimal = (typeof DECIMALS)[number];

// Groups are of three digits or, as in India, of two before the last.
const PATTERNS = {
  '.': /^([1-9]\d{0,2}([, '’]\d\d\d?)*[, '’]\d{3}|\d*)(\.\d*)?(e[-+]?\d+)?$/i,
  ',': /^([1-9]\d{0,2}([. '’]\d{3})+|\d*)(,\d*)?(e[-+]?\d+)?$/i,
};

/** Reads a number as a spreadsheet shows it: grouped, with a currency or per cent sign, or in brackets. Else NaN. */
export function readNumber(text: string, decimal: Decimal): number {
  // Nearly all cells are as JavaScript writes them. To it, blank text is 0.
  const plain = decimal === '.' ? +text : text.includes('.') ? NaN : +text.replace(',', '.');
  if (plain - plain === 0 && (plain || text.trim())) return plain;
  const bare = text
    .normalize('NFKC')
    .replace(/[\p{Sc}%\p{Cf}]/gu, '')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .trim()
    .replace(/^\((.*)\)$|^(.*)-$/, '-$1$2');
  const digits = bare.replace(/^[-+] */, '').trim();
  if (!PATTERNS[decimal].test(digits)) return NaN;
  const number = parseFloat(digits.replace(decimal === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.'));
  return number === Infinity ? NaN : bare[0] === '-' ? -number : number;
}
