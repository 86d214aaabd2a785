import { parseText } from '../../core/values/scalars.js';
import { isList } from '../../core/values/text.js';

/** An array, or text with commas between its items. An item that has a comma goes in quotes. */
export function parseList(value: unknown): string[] {
  if (isList(value)) return Array.from(value, (item) => String(item).trim());
  const items = parseText(value).match(/\s*"[^"]*"|\s*'[^']*'(?=\s*(,|$))|[^,]+/g) ?? [];
  return items.map((item) => item.trim().replace(/^(["'])(.*)\1$/, '$2')).filter(Boolean);
}
