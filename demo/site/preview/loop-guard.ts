// Stops scripts that loop for ever. In Firefox and Safari the frame shares a thread with the editor, so
// nothing outside the script could.
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { isJavaScript, type Edit, type SourceElement, type Span } from '../editor/outline.js';

/** Optional, because a function may be sent to a worker as text. */
const CHECK = 'globalThis.checkLoop?.();';

function guardScript(text: string, { from, to }: Span): Edit[] {
  const edits: Edit[] = [];
  const insert = (at: number, code: string): number =>
    edits.push({ from: from + at, to: from + at, insert: code });
  javascriptLanguage.parser.parse(text.slice(from, to)).iterate({
    enter({ name, node }): void {
      if (!/^(For|While|Do)Statement$/.test(name)) return;
      const body = node.getChild('Statement');
      if (body?.name === 'Block') return void insert(body.from + 1, CHECK);
      // A body of only `;` has no node.
      const semicolon = node.getChild(';');
      const statement = body ?? semicolon;
      if (!statement) return;
      insert(statement.from, `{${CHECK}`);
      insert(statement.to, '}');
    },
  });
  return edits;
}

/** Edits that make every loop of the page's scripts and event handlers call the guard. Line numbers stay. */
export function guardLoops(text: string, elements: SourceElement[]): Edit[] {
  return elements.flatMap((element) => {
    const handlers = element.attributes.flatMap(({ name, value }) => (name.startsWith('on') && value) || []);
    const scripts = isJavaScript(text, element) ? [element.content] : [];
    return [...handlers, ...scripts].flatMap((span) => guardScript(text, span));
  });
}

/** Runs in the sandboxed frame, from its own text, so it can use nothing from outside itself. */
export function loopGuard(): void {
  const SECONDS = 3;
  // A message, unlike a timer, is not delayed in a hidden tab. It arrives once the script has let go.
  const { port1, port2 } = new MessageChannel();
  let start = 0;
  let turns = 0;
  let stopped = false;
  port1.onmessage = (): number => (start = 0);

  Reflect.set(window, 'checkLoop', (): void => {
    if (!start) {
      start = Date.now();
      port2.postMessage(null);
    }
    // Reading the clock costs more than most loops' bodies. Once stopped, a timer must not start it again.
    if (++turns % 32 === 0) stopped ||= Date.now() - start > SECONDS * 1000;
    if (!stopped) return;
    throw new RangeError(`A loop ran for more than ${SECONDS} seconds, so the script was stopped.`);
  });
}
