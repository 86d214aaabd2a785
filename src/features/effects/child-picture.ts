import { describe } from '../../core/dom/problems.js';
import { requestFrame } from '../../core/dom/scene/frames.js';
import type { Task } from '../../core/dom/task.js';
import { followTexture } from '../../core/dom/texture-input.js';
import { TextureSource, type Texture } from '../../core/scene/texture-source.js';
import { resample, type Content } from './content.js';
import type { GlEffect } from './gl-effect.js';
import { MediaContent } from './media.js';
import { placePicture, type Placement } from './place-picture.js';
import type { EffectShadowDom } from './shadow-dom.js';
import type { TextContent } from './text.js';
import { watchChild } from './watch-child.js';

/** Tags that give the effect something, and show nothing. */
const INPUTS = 'script, style, [slot], gl-uniform, gl-texture, gl-animate';

/** The side of the thumbnail in which a picture is searched for transparency. */
const THUMBNAIL = 32;

const isShown = (node: Node): boolean =>
  node.nodeType === Node.TEXT_NODE ? !!node.nodeValue!.trim() : (node as Element).matches?.(INPUTS) === false;

/** The first text, image, video or canvas among some nodes, or inside them. */
function findFirst(nodes: Iterable<Node>): Node | undefined {
  for (const node of [...nodes].filter(isShown)) {
    const { localName = '' } = node as Element;
    if (/^gl-(scene|effect|filter)$/.test(localName))
      throw new Error(
        `it cannot hold ${describe(node as Element)}; put a <gl-filter> inside a <gl-scene> instead`,
      );
    const found = /^(img|video|canvas|)$/.test(localName) ? node : findFirst(node.childNodes);
    if (found) return found;
  }
  return undefined;
}

/** An effect's child as a texture. It is painted as the page shows it, at the size of the drawing buffer. */
export class ChildPicture {
  readonly texture: Texture;
  readonly #effect: GlEffect;
  readonly #dom: EffectShadowDom;
  readonly #source = new TextureSource();
  readonly #canvas = document.createElement('canvas');
  readonly #probe = document.createElement('i');
  #content: Content | undefined;
  #placement: Placement | undefined;
  #observe: ((...elements: Element[]) => void) | undefined;
  #outdated = false;
  #painted = '';
  #shown = false;

  constructor(effect: GlEffect) {
    this.#effect = effect;
    this.#dom = effect.dom as EffectShadowDom;
    this.#source.topFirst = true;
    this.texture = { source: this.#source, sampling: { wrapS: 'clamp', wrapT: 'clamp', premultiply: true } };
    // A canvas takes font features from its own style, but only while it is in the page.
    this.#canvas.hidden = true;
    this.#dom.frame.append(this.#canvas, this.#probe);
  }

  /** Follows the child until the task stops. */
  watch(task: Task<unknown>): void {
    this.#observe = watchChild(task, this.#dom.content as HTMLSlotElement, this.invalidate);
    task.onStop(() => {
      this.#observe = undefined;
      this.show(false);
      this.#content?.rest();
      this.#effect.follow('loading', undefined, () => {});
      this.release();
    });
    this.invalidate();
  }

  /** Has the child measured again. Unless it has `moved`, that can wait until the effect is on screen. */
  readonly invalidate = (moved = true): void => {
    const { viewport, graph } = this.#effect;
    if (!this.#observe) return;
    this.#outdated = true;
    if (moved) requestFrame(viewport.window, this.#measure);
    graph.invalidate();
  };

  /** Call before each frame. Returns whether the child is being animated by CSS. */
  update(): boolean {
    const effect = this.#effect;
    if (!this.#observe) return false;
    const changed = this.#outdated;
    this.#measure();
    if (this.#placement && effect.output.prepare()) this.#paint(this.#placement);
    const animations = changed ? effect.getAnimations({ subtree: true }) : [];
    return (this.#outdated = animations.some(
      ({ playState, effect: keyframes }) =>
        playState === 'running' && (keyframes as KeyframeEffect).target !== effect,
    ));
  }

  /** Whether the texture holds the child. */
  get ready(): boolean {
    return !!this.#placement && !!this.#painted;
  }

  /** Shows the shader's picture in place of the child, or the child as it is. */
  show(shown: boolean): void {
    this.#shown = shown &&= !!this.#placement;
    this.#content?.hide(shown);
    this.#dom.picture.style.opacity = shown ? '' : '0';
  }

  /** Frees the painted copy, which is painted again for the next frame. */
  release(): void {
    this.#canvas.width = this.#canvas.height = 1;
    this.#painted = '';
  }

  isOpaque(): boolean {
    const { data } = resample(this.#canvas, THUMBNAIL, THUMBNAIL).getImageData(0, 0, THUMBNAIL, THUMBNAIL);
    return data.every((part, at) => at % 4 < 3 || part > 250);
  }

  readonly #measure = (): void => {
    if (!this.#outdated || !this.#observe) return;
    const effect = this.#effect;
    const before = this.#content;
    let placement: Placement | undefined;
    let problem: Error | undefined;
    this.#outdated = false;
    before?.hide(false);
    try {
      this.#content = this.#findContent();
      placement = this.#content && placePicture(this.#dom, this.#content, effect.overflow);
    } catch (error) {
      problem = error as Error;
    }
    effect.report('content', problem);
    const content = this.#content;
    const { loading = false, element = effect } = content ?? {};
    // Like the browser, it goes on showing the last picture while the next loads.
    if (!loading || problem || content !== before) this.#placement = placement;
    // A lazy image that is far away does not load.
    const awaits = loading && !(element.matches('[loading=lazy]') && !effect.viewport.visible);
    effect.follow('loading', awaits || undefined, (task) => task.wait());
    this.#observe(element, this.#probe);
    effect.viewport.forgetSize();
    this.show(this.#shown && content === before);
  };

  #findContent(): Content | undefined {
    const effect = this.#effect;
    const nodes = (this.#dom.content as HTMLSlotElement).assignedNodes({ flatten: true }).filter(isShown);
    const first = findFirst(nodes) as HTMLElement | undefined;
    const isMedia = !!first?.localName;
    const element = isMedia
      ? first
      : nodes.length === 1 && (nodes[0] as Element).localName
        ? (nodes[0] as Element)
        : effect;
    const Text = effect.follow<typeof TextContent>(
      'text',
      (nodes.length && !isMedia) || undefined,
      (task) => task.waitFor(import(/* lazy */ './text.js'), (module) => task.publish(module.TextContent)),
      this.invalidate,
    );
    const old = this.#content;
    if (old?.element === element && nodes.length) return old;
    followTexture(effect, 'child', undefined);
    if (isMedia) return new MediaContent(first, effect, this.invalidate);
    return Text ? new Text(element, effect, this.invalidate, this.#probe) : undefined;
  }

  #paint({ key, area, rect, radii, snap, paint }: Placement): void {
    const { width, height } = this.#effect.output;
    if (this.#painted === (this.#painted = [key, width, height, this.#content!.version].join())) return;
    const canvas = Object.assign(this.#canvas, { width, height });
    const context = canvas.getContext('2d')!;
    context.scale(width / (area.right - area.left), height / (area.bottom - area.top));
    context.translate(-area.left, -area.top);
    if (radii && this.#effect.overflow) {
      const [left, top] = [snap(rect.left), snap(rect.top)];
      context.roundRect(left, top, snap(rect.right) - left, snap(rect.bottom) - top, radii);
      context.clip();
    }
    paint(context, snap);
    this.#source.set([canvas], width, height);
  }
}
