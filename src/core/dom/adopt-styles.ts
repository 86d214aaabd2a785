import type { CSSResult } from '@lit/reactive-element';

/** A sheet belongs to one document, and is dropped when its element is adopted into another. */
export const sheets = new WeakMap<Document, WeakMap<CSSResult, CSSStyleSheet>>();

/** Adds styles to a root, unless it has them. */
export function adoptStyles(root: Document | ShadowRoot, styles: CSSResult): void {
  const page = root.ownerDocument ?? root;
  const made = sheets.get(page) ?? sheets.set(page, new WeakMap()).get(page)!;
  let sheet = made.get(styles);
  if (!sheet) {
    made.set(styles, (sheet = new page.defaultView!.CSSStyleSheet()));
    sheet.replaceSync(styles.cssText);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
