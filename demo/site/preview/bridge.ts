/** An error in the running page. */
export interface Problem {
  message: string;
  /** The element's place among those of the markup, unless a script made it. */
  element?: number;
  /** In a shader. */
  line?: number;
  file?: string;
  /** For an error of a script. */
  pageLine?: number;
}

export type Request =
  { type: 'patch'; from: string; to: string; run: number } | { type: 'module'; code: string };

export type Reply =
  | { type: 'drawn'; run: number; problems: Problem[] }
  | { type: 'picture'; blob?: Blob | null; error?: string }
  | { type: 'filesover' };

export interface Scene extends HTMLElement {
  renderComplete: Promise<void>;
  errors: { message: string; line?: number; file?: string; element: HTMLElement }[];
  toBlob(): Promise<Blob>;
}

/** Runs in the sandboxed frame, from its own text, so it can use nothing from outside itself. */
export function bridge(resolveUrl: (url: string) => string): void {
  let run = 0;
  const scriptErrors: Problem[] = [];
  const scenes = (): Scene[] => [...document.querySelectorAll<Scene>('gl-scene, gl-effect')];
  const reply = (message: Reply): void => parent.postMessage(message, '*');
  let reporting = false;

  async function report(): Promise<void> {
    if (reporting || document.readyState === 'loading') return;
    reporting = true;
    await new Promise((resolve) => setTimeout(resolve));
    let settled;
    do {
      settled = run;
      await Promise.all(scenes().map((scene) => scene.renderComplete));
    } while (settled !== run);
    reporting = false;
    const errors = scenes().flatMap((scene) => scene.errors ?? []);
    const problems = errors.map(({ element, ...detail }) => ({
      ...detail,
      element: Number(element.dataset.source),
    }));
    reply({ type: 'drawn', run, problems: [...scriptErrors, ...problems] });
  }

  function reportScript(message: string, pageLine?: number): void {
    if (scriptErrors.some((other) => other.message === message)) return;
    scriptErrors.push({ message, pageLine });
    void report();
  }

  /** Makes in `live` the edits that lead from one version of the markup to the next. */
  function patch(live: ChildNode | undefined, from: ChildNode, to: ChildNode): void {
    if (!live || (from.isEqualNode(to) && from.nodeName !== 'TEMPLATE')) return;
    if (
      !(live instanceof Element && from instanceof Element && to instanceof Element) ||
      from.tagName !== to.tagName
    )
      return live.replaceWith(document.importNode(to, true));
    for (const { name } of from.attributes) if (!to.hasAttribute(name)) live.removeAttribute(name);
    for (const attribute of to.attributes) {
      if (from.getAttribute(attribute.name) !== attribute.value)
        live.setAttributeNode(attribute.cloneNode() as Attr);
    }
    const children = [...live.childNodes];
    for (const child of children.slice(to.childNodes.length, from.childNodes.length)) child.remove();
    to.childNodes.forEach((child, index) => {
      if (index < from.childNodes.length) patch(children[index], from.childNodes[index], child);
      else live.append(document.importNode(child, true));
    });
  }

  function runModule(text: string): void {
    const script = Object.assign(document.createElement('script'), { type: 'module', text });
    document.head.appendChild(script).remove();
  }

  addEventListener('message', ({ source, data }: MessageEvent<Request>) => {
    if (source !== parent) return;
    if (data.type === 'module') runModule(data.code);
    if (data.type !== 'patch') return;
    const parse = (html: string): Element =>
      new DOMParser().parseFromString(html.replace(/draft:\/[^\s?"']+\?native/g, resolveUrl), 'text/html')
        .documentElement;
    patch(document.documentElement, parse(data.from), parse(data.to));
    run = data.run;
    void report();
  });
  addEventListener('error', ({ message, filename, lineno, error }) => {
    // The loop guard throws from its own script, and only the stack has the page's line.
    const inStack = /about:srcdoc:(\d+)/.exec(error?.stack)?.[1];
    reportScript(message, filename === location.href ? lineno : inStack ? Number(inStack) : undefined);
  });
  addEventListener('dragover', (event) => {
    if (!event.defaultPrevented && event.dataTransfer?.types.includes('Files')) reply({ type: 'filesover' });
  });
  addEventListener('unhandledrejection', ({ reason }) => reportScript(`Uncaught ${reason}`));
  for (const type of ['DOMContentLoaded', 'gl-error', 'gl-load', 'input']) addEventListener(type, report);
}
