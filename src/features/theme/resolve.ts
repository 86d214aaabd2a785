/** Of fallbacks within fallbacks. */
const MAX_NESTING = 16;

/** Gives the text to put in place of a call, or nothing to leave it. `rest` is all after the first comma. */
type Replacer = (first: string, rest: string | undefined) => string | undefined;

/** Replaces each call of a CSS function, however its parentheses nest. */
function replaceCalls(text: string, name: string, replace: Replacer, nesting = 0): string {
  if (nesting > MAX_NESTING) return text;
  let result = '';
  let [copied, start, comma, depth] = [0, 0, 0, 0];
  for (const { 0: mark, index } of text.matchAll(new RegExp(`${name}\\(|[(),]`, 'gi'))) {
    if (!depth) {
      if (mark.length > 1) [start, comma, depth] = [index, 0, 1];
    } else if (mark === ',') {
      if (depth === 1) comma ||= index;
    } else if (mark !== ')') depth++;
    else if (!--depth) {
      const first = text.slice(start + name.length + 1, comma || index).trim();
      const value = replace(first, comma ? text.slice(comma + 1, index).trim() : undefined);
      if (value === undefined) continue;
      result += text.slice(copied, start) + replaceCalls(value, name, replace, nesting + 1);
      copied = index + 1;
    }
  }
  return result + text.slice(copied);
}

function isDark({ ownerDocument }: Element, { colorScheme }: CSSStyleDeclaration): boolean {
  const schemes =
    colorScheme === 'normal'
      ? (ownerDocument.head?.querySelector<HTMLMetaElement>('meta[name=color-scheme]')?.content ?? '')
      : colorScheme;
  if (!schemes.includes('dark')) return false;
  return !schemes.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches;
}

/** The names in a text's calls of `var()`. */
export const variablesIn = (text: string): string[] => text.match(/(?<=var\(\s*)--[^\s,()]+/gi) ?? [];

/** Replaces `var()`, `light-dark()` and `currentColor` with what they are for an element. */
export function resolveText(element: Element, text: string): string {
  const style = getComputedStyle(element);
  text = replaceCalls(text, 'var', (name, fallback) => {
    const value = style.getPropertyValue(name);
    // The browser has replaced the calls in a value, so any that is left is in a string, and might never end.
    return value && !/var\(/i.test(value) ? value : fallback;
  });
  text = replaceCalls(text, 'light-dark', (light, dark) => dark && (isDark(element, style) ? dark : light));
  return text.replace(/currentcolor/gi, () => style.color);
}
