import { followsTheme } from '../../values/color.js';
import type { GlElement } from '../base/element.js';
import type { GlScene } from '../scene.js';

const VARIABLE = /var\(\s*(--[^\s,()]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g;
const MAX_NESTING = 8;

/** Those in a scene. */
const followers = new Set<Themed>();
let stopWatching: (() => void) | undefined;

export function refreshThemes(): void {
  for (const follower of followers) follower.refresh();
}

/** Catches the usual ways to switch a theme, also for variables that are declared inside a scene. */
function watchPage(): () => void {
  const observer = new MutationObserver(refreshThemes);
  const scheme = matchMedia('(prefers-color-scheme: dark)');
  for (const element of document.querySelectorAll('html,body'))
    observer.observe(element, { attributes: true });
  scheme.addEventListener('change', refreshThemes);
  return () => {
    observer.disconnect();
    scheme.removeEventListener('change', refreshThemes);
  };
}

/**
 * Any other change reaches an invisible probe in the scene, whose properties depend on the value. Their
 * transition ends in an event, so nothing is polled.
 */
function probeFor(scene: GlScene, expression: string): HTMLElement {
  const { probes } = scene.chrome;
  let probe = [...probes.children].find(
    (child) => (child as HTMLElement).title === expression,
  ) as HTMLElement;
  if (!probe) {
    probe = probes.appendChild(document.createElement('i'));
    probe.title = expression;
    // Between them these take a colour, up to three numbers, and an angle.
    for (const property of ['color', 'scale', 'rotate']) probe.style.setProperty(property, expression);
    probe.addEventListener('transitionend', refreshThemes);
  }
  return probe;
}

function resolveText(element: GlElement, text: string): string {
  const scene = element.scene!;
  const style = getComputedStyle(element);
  // Reading a probe's style gives it the state from which its next transition starts.
  const probe = (expression: string): string => getComputedStyle(probeFor(scene, expression)).color;
  for (let depth = 0; depth < MAX_NESTING; depth++) {
    text = text.replace(VARIABLE, (whole, name: string, fallback?: string) => {
      probe(`var(${name})`);
      return style.getPropertyValue(name) || (fallback ?? whole);
    });
  }
  return text
    .replace(/currentcolor/gi, () => probe('inherit') && style.color)
    .replace(/light-dark\((?:[^()]|\([^()]*\))*\)/gi, probe);
}

interface ThemedValue {
  raw: string;
  resolved: string | undefined;
  assign(raw: string): void;
}

/** The values of one element that depend on the page's styles. */
export class Themed {
  readonly #element: GlElement;
  readonly #values = new Map<string, ThemedValue>();

  constructor(element: GlElement) {
    this.#element = element;
    this.join(element.scene);
  }

  join(scene: GlScene | null): void {
    followers[scene ? 'add' : 'delete'](this);
    if (followers.size) return void (stopWatching ??= watchPage());
    stopWatching?.();
    stopWatching = undefined;
  }

  /** Outside a scene there is nothing to resolve against yet, and the result is undefined. */
  resolve(key: string, raw: unknown, assign: (raw: string) => void): unknown {
    if (!followsTheme(raw)) {
      this.#values.delete(key);
      return raw;
    }
    const resolved = this.#read(raw as string);
    this.#values.set(key, { raw: raw as string, resolved, assign });
    return resolved;
  }

  refresh(): void {
    for (const { raw, resolved, assign } of this.#values.values())
      if (this.#read(raw) !== resolved) assign(raw);
  }

  #read(raw: string): string | undefined {
    return this.#element.scene && this.#element.isConnected ? resolveText(this.#element, raw) : undefined;
  }
}
