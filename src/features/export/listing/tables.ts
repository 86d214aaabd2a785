import type { Draw } from '../trace/objects.js';
import type { Listing } from './listing.js';
import type { Motion, Reader } from './motion.js';
import { arrayLiteral, rounded } from './text.js';

/** For each listing, its tables by their first few values. Many draws share one, such as that of the lights. */
const known = new WeakMap<Listing, Map<string, { code: string | undefined; users: Set<Element> }>>();

/**
 * An expression for numbers that follow a rotator in a way that has no short formula, such as the fitted view of a
 * shadow. They are written down for one whole turn. Returns undefined if they do not repeat.
 */
export function tableCode(
  listing: Listing,
  motion: Motion,
  draw: Draw,
  read: Reader,
  name: string,
): string | undefined {
  const tables = known.get(listing) ?? known.set(listing, new Map()).get(listing)!;
  const key = motion
    .samplesOf(draw)
    .map((sample) => read(sample.draw))
    .join();
  if (!tables.has(key)) {
    const table = motion.tableOf(draw, read);
    const users = new Set<Element>();
    let code: string | undefined;
    if (table) {
      const rows = table.rows.map(
        (row) => `[${row.map((value) => +rounded(value).toPrecision(7)).join(', ')}]`,
      );
      code = `sample(${listing.store(`${name} table`, arrayLiteral(rows, 1), users)}, time / ${rounded(table.period)})`;
      listing.helpers.add('sample');
      listing.variables.add('time');
    }
    tables.set(key, { code, users });
  }
  const { code, users } = tables.get(key)!;
  if (draw.origin) users.add(draw.origin.element);
  return code;
}
