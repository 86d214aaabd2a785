/** The language that the page gives an element, if `Intl` can make sense of it. */
export function localeOf(element: Element): string | undefined {
  const { lang } = element.closest<HTMLElement>('[lang]') ?? element.ownerDocument.documentElement;
  try {
    return Intl.getCanonicalLocales(lang.replace('_', '-'))[0];
  } catch {
    return undefined;
  }
}
