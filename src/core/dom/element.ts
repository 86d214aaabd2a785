import { ReactiveElement, type PropertyValues } from '@lit/reactive-element';
import type { Owner } from '../scene/types.js';
import { followsTheme } from '../values/color.js';
import { attributeName, knownProperties, type Parser } from './attribute.js';
import type { GlContainer } from './container.js';
import type { GlScene } from './gl-scene.js';
import { spelling, theme, type ThemedValues } from './hooks.js';
import { placeWaiting, queuePlacement } from './placement.js';
import { describe, makeProblem, queueProblem, withdrawProblem, type Problem } from './problems.js';
import { Task } from './task.js';
import { flushSoon, unbuilt } from './updates.js';

interface Following {
  dependency: unknown;
  root: Node;
  task: Task<unknown>;
  value: unknown;
}

/** Lit's update costs each element a promise and a microtask, and only an author's subclass has a use for it. */
const usesLitCycle = ({ constructor }: GlElement): boolean =>
  (constructor as typeof GlElement).registered !== constructor;

/** Uniforms, and names that belong to HTML or a framework, which are not taken for misspellings of ours. */
const OTHERS_ATTRIBUTES = /^([a-z][-_]|(aria|data|gl|hx|ng|uniform)-|(ref|class|tabindex)$)|[^\w-]|^_/;

/** Whether setters throw for a bad value, instead of reporting it. */
let throwing = false;

/** Runs assignments whose values come from another element, which reports any error itself. */
export function throwOnBadValues(assign: () => void): void {
  throwing = true;
  try {
    assign();
  } finally {
    throwing = false;
  }
}

/** What every tag shares: a place in a scene, parsed attributes, errors, and things followed outside it. */
export class GlElement extends ReactiveElement implements Owner {
  /** @internal The property for each attribute that this class and its ancestors declare. */
  static propertyNames = new Map<string, string>();

  /** @internal The nearest class, this one included, that the library registered. */
  static registered: typeof GlElement | undefined;

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...this.propertyNames.keys()];
  }

  /** @internal */
  scene: GlScene | null = null;
  /** @internal The nearest ancestor that has a node. */
  host: GlContainer | null = null;
  /** @internal Values of the properties declared with `@attribute`. */
  parsed: Record<string, unknown> | undefined;
  /** @internal */
  declare readonly isGlScene?: true;
  /** @internal For a part of another element's shadow tree: that element, whose errors its errors are. */
  declare readonly standsFor?: GlElement;

  #problems: Map<string, Problem> | undefined;
  #warnings: Set<string> | undefined;
  #followed: Map<string, Following> | undefined;
  #themed: ThemedValues | undefined;
  /** By key, assigns a value again once the theme feature has loaded. */
  #awaitingTheme: Map<string, () => void> | undefined;

  /** What was assigned before the element was upgraded. */
  #early: Record<string, unknown> | undefined;

  constructor() {
    super();
    // Left where they are, they would hide the accessors.
    for (const property of Object.keys(this)) {
      if (!knownProperties.has(property)) continue;
      (this.#early ??= {})[property] = (this as Record<string, unknown>)[property];
      delete (this as Record<string, unknown>)[property];
    }
  }

  // A shadow root each would add a quarter to the cost of making a shape.
  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    return this;
  }

  override connectedCallback(): void {
    if (this.#early) Object.assign(this, this.#early);
    this.#early = undefined;
    queuePlacement(this);
    flushSoon();
    super.connectedCallback();
  }

  override disconnectedCallback(): void {
    queuePlacement(this);
    flushSoon();
    super.disconnectedCallback();
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    const property = (this.constructor as typeof GlElement).propertyNames.get(name);
    // A subclass may declare properties in Lit's own way.
    if (!property) super.attributeChangedCallback(name, old, value);
    else (this as Record<string, unknown>)[property] = value;
  }

  /** Also restores the default of a value that was assigned. Vue binds `undefined` by assigning 0 and then calling this. */
  override removeAttribute(name: string): void {
    const property = (this.constructor as typeof GlElement).propertyNames.get(attributeName(name));
    if (property && !this.hasAttribute(name)) (this as Record<string, unknown>)[property] = null;
    super.removeAttribute(name);
  }

  override requestUpdate(...change: Parameters<ReactiveElement['requestUpdate']>): void {
    const lit = usesLitCycle(this);
    if (lit) super.requestUpdate(...change);
    if (!this.scene || (lit && !this.isUpdatePending)) return;
    unbuilt.add(this);
    flushSoon();
  }

  protected override update(changed: PropertyValues): void {
    this.#rebuild();
    super.update(changed);
  }

  /** Writes the element's properties into the scene graph. Runs only while it is in a scene. */
  protected build(): void {}

  /** @internal Runs an update that has been asked for now. */
  flush(): void {
    if (usesLitCycle(this)) this.performUpdate();
    else this.#rebuild();
  }

  /** @internal Leaves its parent, but keeps its tasks running, since it may only be moving. */
  leave(): void {
    this.host = null;
  }

  /** @internal Joins a parent, or none. */
  enter(host: GlContainer | null, _after: GlContainer | null): void {
    const scene = this.isGlScene && this.isConnected ? (this as GlElement as GlScene) : (host?.scene ?? null);
    this.host = host;
    if (scene !== this.scene) {
      this.#followed?.forEach(({ task }) => task.stop());
      this.#followed = undefined;
      this.#problems?.forEach(withdrawProblem);
      this.scene = scene;
      this.#problems?.forEach((problem) => this.#raise(problem));
      this.#themed?.join(scene);
    }
    if (!scene) return;
    const { propertyNames } = this.constructor as typeof GlElement;
    for (const name of this.getAttributeNames()) if (!propertyNames.has(name)) this.checkAttribute(name);
    this.requestUpdate();
  }

  /** @internal Looks at an attribute that is not one of `propertyNames`. */
  checkAttribute(name: string): void {
    if (OTHERS_ATTRIBUTES.test(name) || name in this) return;
    spelling.use((feature) => this.scene && feature.checkAttribute(this, name));
  }

  /** @internal Whether a value is an array of numbers that needs no `read`, and so no copy. */
  isPlain(value: unknown, min: number, max: number): value is number[] {
    if (!Array.isArray(value) || value.length < min || value.length > max) return false;
    for (let i = 0; i < value.length; i++) if (!Number.isFinite(value[i])) return false;
    return !this.#themed && !this.#awaitingTheme && !this.#problems?.size;
  }

  /** @internal Parses a property's new value. Returns undefined for one that is absent or bad. */
  read<T>(property: string, value: unknown, parse: Parser<T>): T | undefined {
    if ((this.#themed || this.#awaitingTheme || followsTheme(value)) && !property.endsWith('Shader')) {
      value = this.themed(property, value, (raw) => ((this as Record<string, unknown>)[property] = raw));
    }
    let parsed: T | undefined;
    let problem: Error | undefined;
    try {
      if (value !== null && value !== undefined) parsed = parse(value);
    } catch (error) {
      // Frameworks assign an empty string for no value.
      if (typeof value !== 'string' || value.trim()) problem = error as Error;
    }
    if (problem && throwing) throw problem;
    if (problem || this.#problems?.size) this.report(attributeName(property), problem);
    if (parsed !== undefined) this.retry(parsed);
    return parsed;
  }

  /** @internal Has a file that failed to load asked for again at the next build, now that it has been set again. */
  retry(dependency: unknown): void {
    this.#followed?.forEach((following) => {
      if (following.task.loadFailed && following.dependency === dependency) following.dependency = null;
    });
  }

  /** @internal Resolves `var()` and the like in a value, and has it assigned again when they change. */
  themed(key: string, value: unknown, assign: (value: string) => void): unknown {
    this.#awaitingTheme?.delete(key);
    if (!this.#themed && !followsTheme(value)) return value;
    this.#themed ??= theme.request(() => this.#awaitingTheme!.get(key)?.())?.follow(this);
    if (this.#themed) return this.#themed.resolve(key, value, assign);
    (this.#awaitingTheme ??= new Map()).set(key, () => assign(value as string));
    return undefined;
  }

  /**
   * Follows something for as long as the dependency stays the same and is not undefined. Returns the latest
   * value, which is the previous dependency's until the new one has one, and null after a failure.
   */
  follow<T>(
    topic: string,
    dependency: unknown,
    start: (task: Task<T>) => void,
    onChange = (): void => this.requestUpdate(),
  ): T | null | undefined {
    const old = this.#followed?.get(topic);
    if (old && old.dependency === dependency && old.root === this.getRootNode()) return old.value as T;
    if (old) {
      old.task.stop();
      this.#followed!.delete(topic);
      this.report(topic);
    }
    if (dependency === undefined || !this.scene) return undefined;
    let starting = true;
    const task = new Task<T>(this, topic, (value) => {
      following.value = value;
      if (!starting) onChange();
    });
    const following = {
      dependency,
      root: this.getRootNode(),
      task: task as Task<unknown>,
      value: old?.value,
    };
    (this.#followed ??= new Map()).set(topic, following);
    task.attempt(() => start(task));
    starting = false;
    return following.value as T;
  }

  /** Fires `gl-error` for a topic, such as an attribute's name. With no error, it clears the topic's last one. */
  report(topic: string, error?: Error): void {
    const old = this.#problems?.get(topic);
    const problem = error && makeProblem(this.standsFor ?? this, topic, error);
    if (old?.detail.message === problem?.detail.message) return;
    if (old) withdrawProblem(old);
    if (!problem) return void this.#problems!.delete(topic);
    (this.#problems ??= new Map()).set(topic, problem);
    this.#raise(problem);
  }

  /** @internal */
  warn(message: string): void {
    if (this.#warnings?.has(message)) return;
    (this.#warnings ??= new Set()).add(message);
    console.warn(`${describe(this)} ${message}`);
  }

  /** @internal */
  fire(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #rebuild(): void {
    placeWaiting();
    if (this.scene) {
      this.#themed?.refresh();
      this.build();
    }
    unbuilt.delete(this);
  }

  #raise(problem: Problem): void {
    if (!this.scene) return;
    queueProblem(problem);
    this.scene.showProblem(problem, true);
  }
}
