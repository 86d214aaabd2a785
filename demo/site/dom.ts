/** The URL of a file of the site, wherever the site is hosted. */
export const siteUrl = (path: string): string =>
  new URL(document.documentElement.dataset.root + path, location.href).href;

export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export async function fetchFile(path: string): Promise<Response> {
  const response = await fetch(siteUrl(path));
  if (!response.ok) throw new Error(`${path} did not load (${response.status}).`);
  return response;
}

/** Makes a button copy some text, and say for a moment whether it did. */
export function copyOnClick(button: HTMLButtonElement, read: () => string | Promise<string>): void {
  const label = button.textContent;
  button.ariaLive = 'polite';
  button.addEventListener('click', async () => {
    try {
      await copyText(read());
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Could not copy';
    }
    setTimeout(() => (button.textContent = label), 2000);
  });
}

/** Takes a promise, because Safari allows copying only in the click itself. */
export async function copyText(text: string | Promise<string>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
}
