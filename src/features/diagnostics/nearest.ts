/** Case, hyphens and underscores are the commonest slips, so they cost nothing. */
const bare = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/** How many letters must be added, removed, replaced or swapped with a neighbour to turn `a` into `b`. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const replaced = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, replaced, swapped);
    }
  }
  return rows[a.length][b.length];
}

/**
 * The name that was most likely meant, if any is near enough to be a slip: one edit for every four letters,
 * and at most two. Of equally near names, the first wins.
 */
export function nearestName(given: string, names: Iterable<string>): string | undefined {
  const typed = bare(given);
  let nearest: string | undefined;
  let least = Infinity;
  for (const name of names) {
    if (name === given) return name;
    const right = bare(name);
    const allowed = Math.min(2, Math.max(typed.length, right.length) >> 2);
    if (Math.abs(typed.length - right.length) > allowed) continue;
    const distance = editDistance(typed, right);
    if (distance <= allowed && distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}
