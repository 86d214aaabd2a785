// Runs the examples of a page of the docs, each in a frame of its own, so that their ids and scripts do not meet.
import { copyOnClick, create, siteUrl } from '../dom.js';
import { encodeLink } from '../share-link.js';

/** Until an example has run, its place is kept at about this height. */
const USUAL_HEIGHT = 260;
const MAX_HEIGHT = 620;
const STYLE = `
  html { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; display: flow-root }
  body { margin: 1rem }
    :where(img, video, gl-scene) { max-width: 100% }
  :where(img, video, gl-scene):where([width][height]) { height: auto }`;

function run(stage: HTMLElement, markup: string): void {
  const frame = create('iframe', {
    title: 'Result',
    srcdoc:
      `<!doctype html><html lang="en"><title>Result</title><base href="${siteUrl('examples/')}">` +
      `<script src="../dist/gl-elements.min.js"></script><style>${STYLE}</style>` +
      // An example may show how the library is added, with a URL that is the reader's own.
      markup.replace(/<script[^>]* src="[^"]*(auto|gl-elements\.min)\.js"><\/script>/, ''),
  });
  frame.onload = (): void => {
    const { document, ResizeObserver } = frame.contentWindow as Window & typeof globalThis;
    const fit = (): void => {
      const height = Math.min(document.documentElement.offsetHeight + 1, MAX_HEIGHT);
      stage.style.height = `${height}px`;
    };
    // In a later frame, because the new height may resize what is observed.
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.documentElement);
  };
  stage.replaceChildren(frame);
}

/** Each frame takes one of the browser's few WebGL contexts, so an example runs only while it is near the screen. */
function createStage(markup: string): HTMLElement {
  const stage = create('div', { className: 'stage' });
  stage.style.height = `${USUAL_HEIGHT}px`;
  new IntersectionObserver(
    (entries) => {
      if (!entries.at(-1)!.isIntersecting) stage.replaceChildren();
      else if (!stage.firstChild) run(stage, markup);
    },
    { rootMargin: '300px' },
  ).observe(stage);
  return stage;
}

/** Gives every block of code a Copy button. A block of HTML with our tags also runs, unless it is marked `fragment`. */
export function addExamples(root: ParentNode): void {
  for (const block of root.querySelectorAll('pre')) {
    const code = block.textContent;
    const copy = create('button', { type: 'button' }, 'Copy');
    copyOnClick(copy, () => code);
    const actions = create('div', { className: 'actions' }, copy);
    const example = create('div', { className: 'example' }, actions);
    block.replaceWith(example);
    example.append(block);
    if (!block.querySelector('.language-html') || block.dataset.note || !code.includes('<gl-')) continue;
    example.prepend(createStage(code));
    const open = actions.appendChild(create('a', {}, 'Open in playground'));
    void encodeLink(code).then((link) => (open.href = `playground.html#${link}`));
  }
}
