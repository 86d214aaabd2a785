const MIB = 2 ** 20;

export const MAX_BYTES = 256 * MIB;
/** JSON is parsed in one piece, with an object for each row. */
export const MAX_JSON_CHARACTERS = 64 * MIB;
/** As many as a line can have vertices. */
export const MAX_ROWS = 5_000_000;
export const MAX_COLUMNS = 2000;
export const MAX_CELLS = 50_000_000;
export const MAX_ROW_CHARACTERS = MIB;
export const MAX_CATEGORIES = 65_536;

export function checkLimit(amount: number, limit: number, unit: string): void {
  if (amount > limit) throw new Error(`it has more than the limit of ${limit.toLocaleString('en')} ${unit}`);
}
