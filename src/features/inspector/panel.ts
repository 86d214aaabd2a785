// The part of <gl-inspector> that loads on demand.
import { h, render, type ComponentChild } from 'preact';
import type { GlScene } from '../../core/dom/gl-scene.js';
import type { GlInspector } from './gl-inspector.js';
import type { PanelInternals } from './internals.js';
import { Session } from './session.js';
import { button, note } from './ui/parts.js';
import { STYLES } from './ui/styles.js';
import { Tree } from './ui/tree.js';

const VIEWS = { code: 'Code', data: 'Data', steps: 'Steps', pixel: 'Pixel', frame: 'Frame' };
const NAMES = Object.keys(VIEWS) as (keyof typeof VIEWS)[];
/** A framework may add the scene a moment after the inspector. */
const PATIENCE_MILLISECONDS = 500;

/** The scene that an inspector is for, or what is wrong with its `for`. */
function findScene(host: GlInspector): GlScene | string {
  const root = host.getRootNode() as Document;
  const given = host.for;
  const scenes = given ? [] : [...root.querySelectorAll('gl-scene, gl-effect')];
  const isBefore = (scene: Element): boolean =>
    !!(host.compareDocumentPosition(scene) & Node.DOCUMENT_POSITION_PRECEDING);
  const id = typeof given === 'string' && given.replace(/^#/, '');
  const found = id ? root.getElementById(id) : ((given as Element) ?? scenes.findLast(isBefore) ?? scenes[0]);
  if (!found) return id ? `no element has the id #${id}` : 'there is no <gl-scene> to inspect';
  return found.localName === 'gl-scene' || (found as GlScene).isGlScene
    ? (found as GlScene)
    : `<${found.localName}> is not a <gl-scene>`;
}

/** A view asks the GPU as it renders, and some shaders cannot be looked into. The rest of the panel still works. */
function renderView({ view }: Session): ComponentChild {
  try {
    return view.render();
  } catch (error) {
    return note(`Nothing to show: ${(error as Error).message}.`);
  }
}

export class Panel {
  readonly #host: GlInspector;
  readonly #internals: PanelInternals;
  readonly #root: ShadowRoot;
  readonly #tree = new Tree();
  #session: Session | undefined;
  /** Disconnects the observers of the page, while there are any. */
  #unwatch: (() => void) | undefined;
  #isSeen = true;
  #isQueued = false;
  #fault = '';
  #faultTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: GlInspector, internals: PanelInternals) {
    this.#host = host;
    this.#internals = internals;
    this.#root = host.attachShadow({ mode: 'open' });
    const sheet = new host.ownerDocument.defaultView!.CSSStyleSheet();
    sheet.replaceSync(STYLES);
    this.#root.adoptedStyleSheets = [sheet];
  }

  /** Call when anything that the panel shows may have changed. */
  readonly update = (): void => {
    if (this.#isQueued) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.#isQueued = false;
      this.#follow();
      render(this.#render(), this.#root);
    });
  };

  /** Has a session for as long as the panel is open and displayed. */
  #follow(): void {
    const host = this.#host;
    const isOpen = host.isConnected && !host.closed;
    if (isOpen) this.#unwatch ??= this.#watch();
    else this.#unwatch = void this.#unwatch?.();
    const isDisplayed = isOpen && (host.checkVisibility?.() ?? host.getClientRects().length > 0);
    const found = isDisplayed ? findScene(host) : '';
    const scene = typeof found !== 'string' && found.isConnected && found.isGlScene ? found : undefined;
    this.#setFault(typeof found === 'string' ? found : '');
    if (scene !== this.#session?.scene) {
      this.#session?.stop();
      this.#session = scene && new Session(host, scene, this.#internals, this.update);
      this.#session?.reload();
    }
    const session = this.#session;
    if (!session) return;
    session.isSeen = this.#isSeen;
    if (session.loaded !== session.view && (session.loaded || !session.problem) && !session.isBusy)
      session.reload();
  }

  #watch(): () => void {
    const host = this.#host;
    const page = new MutationObserver(() => {
      if (findScene(host) !== this.#session?.scene) this.update();
    });
    const screen = new IntersectionObserver((entries) => {
      this.#isSeen = entries.at(-1)!.isIntersecting;
      this.update();
    });
    const box = new ResizeObserver(() => setTimeout(this.update));
    page.observe(host.getRootNode(), { subtree: true, childList: true, attributeFilter: ['id'] });
    for (const observer of [screen, box]) observer.observe(host);
    return () => [page, screen, box].forEach((observer) => observer.disconnect());
  }

  #setFault(fault: string): void {
    const host = this.#host;
    if (fault === this.#fault) return;
    this.#fault = fault;
    clearTimeout(this.#faultTimer);
    const report = (): void => {
      if (host.ownerDocument.readyState === 'loading')
        this.#faultTimer = setTimeout(report, PATIENCE_MILLISECONDS);
      else host.report('for', new Error(fault));
    };
    if (fault) this.#faultTimer = setTimeout(report, PATIENCE_MILLISECONDS);
  }

  #render(): ComponentChild {
    const host = this.#host;
    const { closed } = host;
    const session = this.#session;
    const toggle = h(
      'button',
      { part: 'title', class: 'title', 'aria-expanded': !closed, onClick: () => (host.closed = !closed) },
      'WebGL inspector',
    );
    const isReady = session && session.loaded === session.view;
    const problem = this.#fault || session?.problem;
    const content = problem
      ? note(`Nothing to show: ${problem}.`)
      : isReady
        ? renderView(session)
        : note('Waiting for the scene…');
    const isBusy = !closed && !problem && (!isReady || session.isBusy);
    return h(
      'div',
      { part: 'panel', class: closed ? 'panel closed' : 'panel', 'aria-busy': isBusy },
      h('header', null, toggle, !closed && this.#renderTabs(), session && this.#renderClock(session)),
      !closed &&
        h(
          'div',
          { class: 'body' },
          session ? this.#tree.render(session) : h('div', { class: 'tree' }),
          h(
            'div',
            {
              key: host.view,
              id: 'view',
              class: `view ${host.view}`,
              role: 'tabpanel',
              'aria-labelledby': host.view,
              tabIndex: 0,
            },
            content,
          ),
        ),
    );
  }

  #renderTabs(): ComponentChild {
    const host = this.#host;
    const onKeyDown = (event: KeyboardEvent): void => {
      const at = NAMES.indexOf(host.view);
      const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % NAMES.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      this.#root.getElementById((host.view = NAMES.at(to)!))!.focus();
    };
    const tabs = NAMES.map((id) => {
      const isCurrent = id === host.view;
      const state = { 'aria-selected': isCurrent, 'aria-controls': 'view', tabIndex: isCurrent ? 0 : -1 };
      return h('button', { id, role: 'tab', ...state, onClick: () => (host.view = id) }, VIEWS[id]);
    });
    return h('div', { role: 'tablist', 'aria-label': 'Views', onKeyDown }, tabs);
  }

  #renderClock(session: Session): ComponentChild {
    const { scene } = session;
    if (!scene.output.renderer?.animated && !scene.graph.tickers.size) return null;
    return h(
      'div',
      { class: 'clock' },
      scene.paused && button('Next frame', () => void scene.step()),
      h('button', { key: 'pause', onClick: () => session.togglePause() }, scene.paused ? 'Play' : 'Pause'),
    );
  }
}
