import { attribute } from '../../core/dom/attribute.js';
import type { GlContainer } from '../../core/dom/container.js';
import { GlScene } from '../../core/dom/gl-scene.js';
import { parseReference, type Reference } from '../../core/dom/reference.js';
import { placeOf } from '../../core/dom/scene/coordinates.js';
import type { SceneShadowDom } from '../../core/dom/scene/shadow-dom.js';
import { readHolder, type ShaderKind } from '../../core/dom/shader-input.js';
import type { Task } from '../../core/dom/task.js';
import { parseTextureInput, type TextureInput } from '../../core/dom/texture-input.js';
import { watchNode } from '../../core/dom/watch-node.js';
import type { ShaderSource } from '../../core/scene/material-overrides.js';
import { keyword, numberIn, parseNumber, parseText } from '../../core/values/scalars.js';
import { ChildPicture } from './child-picture.js';
import { EffectShader } from './effect-shader.js';
import { Hover } from './hover.js';
import { EffectShadowDom } from './shadow-dom.js';
import { MARK } from './watch-child.js';

const MAX_OVERFLOW = 1000;

const parseOverflow = (value: unknown): number =>
  numberIn(0, MAX_OVERFLOW)(String(value).replace(/px\s*$/i, ''));

/**
 * Draws its child, an image, video, canvas or text, through a fragment shader that gets it as the first sampler.
 * The child stays real HTML, and gives the size. The element is a scene of its own, and needs no other.
 *
 * @tag gl-effect
 * @slot - The child, and perhaps a `<script>` with the fragment shader.
 */
export class GlEffect extends GlScene {
  /** The fragment shader: `#id`, a URL or the source. */
  @attribute(parseReference) src: Reference | undefined;
  /** The name of a ready-made shader, such as `ripple`. A shader of your own takes its place. */
  @attribute(parseText) preset: string | undefined;
  /** With `hover`, the effect eases in on hover or focus, and otherwise costs nothing. */
  @attribute(keyword('always', 'hover'), 'always') run!: 'always' | 'hover';
  /** Room around the child for the shader to draw in, in CSS pixels. */
  @attribute(parseOverflow, 0) overflow!: number;
  /** The picture that a transition from the child ends with: `#id` or a URL. */
  @attribute(parseTextureInput) to: TextureInput | undefined;
  /** How far a transition has gone, from 0 to 1. Under `run="hover"` it follows the hover. */
  @attribute(parseNumber, 0) progress!: number;

  readonly #hover = new Hover();
  readonly #picture = new ChildPicture(this);
  readonly #shader = new EffectShader(this, this.#picture, this.#hover);
  /** What the shader and the picture were last given. */
  readonly #given: Record<string, unknown> = {};

  constructor() {
    super();
    const { graph, loop, dom } = this;
    this.shadowRoot!.prepend(this.#shader);
    // Text is as sharp as the page's, and there are no shapes to pick.
    this.viewport.maxPixelRatio = Infinity;
    graph.pointer.onMove = undefined;
    graph.tickers.add(() => this.#tick());
    loop.addEventListener('asked', () => this.#updateRunning());
    loop.addEventListener('drawn', () => this.#picture.show(this.#shows));
    loop.addEventListener('activity', () => {
      if (loop.wanted || loop.awaited) return;
      this.#picture.release();
      // Which stops it from tracking the pointer.
      loop.restart();
    });
    dom.picture.addEventListener('webglcontextlost', () => this.#picture.show(false), true);
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    this.#picture.invalidate();
  }

  /** @internal */
  override checkAttribute(name: string): void {
    if (name !== MARK) super.checkAttribute(name);
  }

  protected override createShadowDom(): SceneShadowDom {
    return new EffectShadowDom(this);
  }

  protected override ownShader(kind: ShaderKind, offered: Reference | undefined): ShaderSource | undefined {
    if (kind !== 'fragment') return super.ownShader(kind, offered);
    // A <pre> is a child like any other, unless it names a stage.
    const script = this.querySelector(':scope > script:not([slot], [type*=vertex], [type*=common])');
    this.#give('src', this.src ?? offered ?? (script ? readHolder(script) : undefined));
    return undefined;
  }

  protected override build(): void {
    super.build();
    for (const name of ['preset', 'to', 'progress'] as const) this.#give(name, this[name]);
    const given = this.#given;
    if (given.run !== (given.run = this.run)) this.#shader.sceneNode.restructure();
    if (given.overflow !== (given.overflow = this.overflow)) this.#picture.invalidate();
    // A link or button takes the focus in place of what it holds.
    const trigger = this.run === 'hover' ? (this.closest('a[href], button, summary') ?? this) : undefined;
    this.follow('hover', trigger, (task) => this.#hover.watch(task, trigger!, () => this.#updateRunning()));
    this.#updateRunning();
  }

  get #active(): boolean {
    return this.run === 'always' || this.#hover.active;
  }

  /** Whether the frame just drawn is fit to stand in for the child. */
  get #shows(): boolean {
    const { screen, executor } = this.output.renderer!;
    return (
      this.#active &&
      this.#shader.draws &&
      executor.drawCalls > 0 &&
      !!screen!.drawCalls[0]?.bindings()?.ready
    );
  }

  /** Setting a file again would ask for it again. */
  #give(name: 'src' | 'preset' | 'to' | 'progress', value: unknown): void {
    if (this.#given[name] !== (this.#given[name] = value)) Object.assign(this.#shader, { [name]: value });
  }

  /** At rest, it observes nothing and has no frames. */
  #updateRunning(): void {
    if (!this.scene) return;
    const running = this.#active || this.loop.awaited;
    this.follow('running', running || undefined, (task) => this.#start(task));
    if (running) return this.graph.invalidate();
    this.viewport.stop();
    this.loop.changeActivity();
  }

  #start(task: Task<unknown>): void {
    const { viewport, dom } = this;
    viewport.stop();
    viewport.start();
    this.#picture.watch(task);
    // A scene that is out of sight may have to give its canvas up.
    watchNode(task, dom.picture, () => dom.picture.firstChild ?? this.#picture.show(false), {
      childList: true,
    });
    this.loop.changeActivity();
  }

  #tick(): boolean {
    const hover = this.#hover;
    const { sceneNode: node } = this.#shader;
    const animated = this.#picture.update();
    if (node.hidden !== (node.hidden = !this.#picture.ready)) node.restructure();
    if (hover.entry && !node.hidden) {
      // Pointer tracking starts only after the first frame.
      this.graph.pointer.place = placeOf(hover.entry, this.dom.picture);
      hover.entry = undefined;
    }
    const easing = hover.advance();
    if (!this.#active && !this.loop.awaited) queueMicrotask(() => this.#updateRunning());
    return animated || easing || !this.#active;
  }
}
