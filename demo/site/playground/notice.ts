const notice = document.querySelector<HTMLElement>('#notice')!;

export function tell(message: string, kind: '' | 'warning' | 'error' = ''): void {
  notice.textContent = message;
  notice.className = kind;
}

/** Says what was done, and what the visitor should know about it. */
export const report = (done: string, warnings: string[]): void =>
  tell([done, ...warnings].join(' '), warnings.length ? 'warning' : '');

/** Runs a task, and says why if it fails. */
export async function attempt(task: () => unknown): Promise<void> {
  tell('');
  try {
    await task();
  } catch (error) {
    tell((error as Error).message, 'error');
  }
}

export function listNames(names: string[]): string {
  const shown = names.length > 6 ? [...names.slice(0, 5), `${names.length - 5} more`] : names;
  return new Intl.ListFormat('en-GB').format(shown);
}

export function onClick(id: string, task: () => unknown): void {
  document.getElementById(id)!.addEventListener('click', () => attempt(task));
}
