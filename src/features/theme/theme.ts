import { followsTheme } from '../../core/values/color.js';
import type { GlElement } from '../../core/dom/element.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { DisplayedPaths } from '../../core/dom/scene/displayed-paths.js';
import { Probes } from './probes.js';
import { resolveText, variablesIn } from './resolve.js';

/**
 * A scene's probe sees the variables that reach it from outside, and a tag's also sees those that are declared
 * inside. Only this many of a page's tags get probes, since thousands of transitions at once take seconds.
 */
const MAX_PROBED_TAGS = 100;
const MAX_SCENE_PROBES = 16;

interface SceneTheme {
  followers: number;
  variables: Set<string>;
  probes: Probes;
  /** What the probes are to watch, until there is another variable. */
  texts?: string[];
}

/** Those in a scene. */
const followers = new Set<Themed>();
const scenes = new Map<GlScene, SceneTheme>();
// Empty blocks, since WebKit never updates the styles of `display: contents` once its scene is hidden.
const paths = new DisplayedPaths('block');
let probed = new Set<Themed>();
let stopWatching: (() => void) | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let changed = false;

export function refreshThemes(): void {
  for (const scene of scenes.keys()) {
    // WebKit keeps stale styles under `display: none`, unless something there has changed.
    const root = scene.shadowRoot!;
    if (scene.checkVisibility?.() === false) root.adoptedStyleSheets = [...root.adoptedStyleSheets];
  }
  for (const follower of followers) follower.readAgain();
}

/** One task serves all the probes that report in a frame, and all the tags that come and go. */
function updateSoon(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    if (changed) refreshThemes();
    changed = false;
    placeProbes();
  });
}

function refreshSoon(): void {
  changed = true;
  updateSoon();
}

/** A probe for each variable, up to a few, and one for all the rest. */
function textsFor(variables: Set<string>): string[] {
  const texts = [...variables].map((name) => `var(${name})`);
  return [texts.splice(MAX_SCENE_PROBES).join(), ...texts];
}

function placeProbes(): void {
  const before = probed;
  probed = new Set();
  for (const follower of followers) if (probed.add(follower).size === MAX_PROBED_TAGS) break;
  for (const follower of new Set([...before, ...probed])) follower.probe(probed.has(follower));
  paths.update([...probed].map(({ element }) => element));
  for (const theme of scenes.values()) theme.probes.watch((theme.texts ??= textsFor(theme.variables)));
}

/** Catches the usual ways to switch a theme where no probe can, as in a hidden scene that is a texture. */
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

function countFollower(scene: GlScene, change: number): void {
  if (!scenes.has(scene)) {
    const probes = new Probes(scene, { changed: refreshSoon, displayed: refreshSoon });
    scenes.set(scene, { followers: 0, variables: new Set(), probes });
    scene.dom.displayContent();
  }
  const theme = scenes.get(scene)!;
  if ((theme.followers += change)) return;
  theme.probes.watch([]);
  scenes.delete(scene);
}

interface ThemedValue {
  raw: string;
  resolved: string | undefined;
  assign(raw: string): void;
}

/** The values of one element that depend on the page's styles. */
export class Themed {
  readonly element: GlElement;
  readonly #values = new Map<string, ThemedValue>();
  #scene: GlScene | null = null;
  #probes: Probes | undefined;

  constructor(element: GlElement) {
    this.element = element;
    this.join(element.scene);
  }

  join(scene: GlScene | null): void {
    if (scene === this.#scene) return;
    if (this.#scene) countFollower(this.#scene, -1);
    if ((this.#scene = scene)) countFollower(scene, 1);
    for (const { raw } of this.#values.values()) this.#addVariables(raw);
    followers[scene ? 'add' : 'delete'](this);
    updateSoon();
    if (followers.size) return void (stopWatching ??= watchPage());
    stopWatching?.();
    stopWatching = undefined;
  }

  /** Outside a scene there is nothing to resolve against yet, and the result is undefined. */
  resolve(key: string, raw: unknown, assign: (raw: string) => void): unknown {
    const old = this.#values.get(key)?.raw;
    if (!followsTheme(raw)) {
      if (this.#values.delete(key)) updateSoon();
      return raw;
    }
    const resolved = this.#read(raw as string);
    this.#values.set(key, { raw: raw as string, resolved, assign });
    if (raw !== old) this.#addVariables(raw as string);
    return resolved;
  }

  /** Call when the element may have moved. */
  refresh(): void {
    this.readAgain();
    if (probed.has(this)) updateSoon();
  }

  readAgain(): void {
    for (const { raw, resolved, assign } of this.#values.values())
      if (this.#read(raw) !== resolved) assign(raw);
  }

  probe(on: boolean): void {
    this.#probes ??= new Probes(this.element, { changed: refreshSoon, displayed: () => this.readAgain() });
    this.#probes.watch(on ? [...this.#values.values()].map(({ raw }) => raw) : []);
  }

  #addVariables(raw: string): void {
    const theme = scenes.get(this.#scene!);
    if (!theme) return;
    const { size } = theme.variables;
    for (const name of variablesIn(raw)) theme.variables.add(name);
    if (theme.variables.size > size) theme.texts = undefined;
    updateSoon();
  }

  #read(raw: string): string | undefined {
    return this.#scene && this.element.isConnected ? resolveText(this.element, raw) : undefined;
  }
}
