import { SceneNode } from '../../scene/node.js';
import type { Texture } from '../../scene/picture.js';
import type { Given, ShaderSource, Style } from '../../scene/style.js';
import type { Channel } from '../animate/channel.js';
import { followPicture, parsePictureSource, textureOf, type PictureSource } from '../sources/picture.js';
import { parseReference, type Reference } from '../sources/reference.js';
import { findShaderChildren, followShader, type ShaderSlot } from '../sources/shader.js';
import { isUniformAttribute, UniformSet } from '../sources/uniform-set.js';
import { attribute } from './attribute.js';
import { GlElement } from './element.js';
import type { GlGiver } from './giver.js';

const NONE: readonly never[] = [];

/** What tells one style from another. */
function identify(style: Style | null): unknown[] {
  if (!style) return [];
  const textures = (style.textures ?? NONE).flatMap((texture) => [
    texture.name,
    texture.picture,
    texture.loading,
    texture.sampling,
  ]);
  return [style.vertex, style.fragment, style.common, ...(style.uniforms ?? NONE), ...textures].flat();
}

/**
 * An element with a node in the scene's tree. Its shaders, uniforms and textures serve its own shape or, if
 * it has none, the shapes inside it.
 *
 * @slot vertex - A `<script>` or `<pre>` with the vertex shader.
 * @slot fragment - A `<script>` or `<pre>` with the fragment shader.
 * @slot common - Text to put before every fragment shader inside.
 * @fires {CustomEvent<GlErrorDetail>} gl-error - A value, file or shader is at fault. Bubbles.
 * @fires {CustomEvent<null>} gl-load - A file has loaded. Bubbles.
 */
export class GlContainer extends GlElement {
  /** The vertex shader: `#id`, a URL or the source. */
  @attribute(parseReference) vertexShader: Reference | undefined;
  /** The fragment shader: `#id`, a URL or the source. */
  @attribute(parseReference) fragmentShader: Reference | undefined;
  /** Text to put before every fragment shader inside: `#id`, a URL or the source. */
  @attribute(parseReference) commonShader: Reference | undefined;
  /** A texture with the default sampling: `#id` or a URL. */
  @attribute(parsePictureSource) texture: PictureSource | undefined;

  /** @internal */
  readonly node = new SceneNode(this);
  /** @internal What `<gl-animate>` drives. In a WeakMap, the collector would scatter them, and ticks miss the cache. */
  channels: Channel[] | undefined;
  #uniforms: UniformSet | undefined;
  #givers: Set<GlGiver> | undefined;

  /** Values for uniforms, by name. Set one, or assign a whole object. */
  get uniforms(): Record<string, unknown> {
    return this.uniformSet.properties;
  }

  set uniforms(values: Record<string, unknown> | null | undefined) {
    this.uniformSet.assign(typeof values === 'object' ? values : null);
  }

  /** @internal */
  get isGlContainer(): true {
    return true;
  }

  /** @internal */
  get uniformSet(): UniformSet {
    return (this.#uniforms ??= new UniformSet(this));
  }

  /** @internal */
  override leave(): void {
    this.node.remove();
    super.leave();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    if (host) this.node.insert(host.node, after?.node ?? null);
    if (this.scene && this.#uniforms) this.readUniformAttributes();
  }

  /** @internal */
  override checkAttribute(name: string): void {
    // They are all read together, by whoever called this.
    if (isUniformAttribute(name)) this.#uniforms ??= new UniformSet(this);
    else super.checkAttribute(name);
  }

  /** @internal */
  readUniformAttributes(): void {
    this.uniformSet.readAttributes();
  }

  /** @internal */
  setGiver(giver: GlGiver, present: boolean): void {
    (this.#givers ??= new Set())[present ? 'add' : 'delete'](giver);
    this.requestUpdate();
  }

  /** In document order. */
  protected get givers(): readonly GlGiver[] {
    if (!this.#givers) return NONE;
    return [...this.#givers].sort((a, b) =>
      a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1,
    );
  }

  protected override build(): void {
    const { node, givers } = this;
    const children = this.firstElementChild && findShaderChildren(this);
    const shader = (slot: ShaderSlot): ShaderSource | undefined =>
      this.ownShader(slot, this[`${slot}Shader`] ?? children?.[slot]);
    const uniforms: [string, Given][] = [];
    const textures = this.ownTextures();
    for (const { givenUniform, givenTexture } of givers) {
      if (givenUniform?.isSet) uniforms.push([givenUniform.name, givenUniform]);
      if (givenTexture) textures.push(givenTexture);
    }
    if (this.#uniforms) uniforms.push(...this.#uniforms.values);
    const style: Style = {
      vertex: shader('vertex'),
      fragment: shader('fragment'),
      common: shader('common'),
      uniforms: uniforms.length ? new Map(uniforms) : undefined,
      textures: textures.length ? textures : undefined,
    };
    this.#setStyle(
      (style.vertex ?? style.fragment ?? style.common ?? style.uniforms ?? style.textures) ? style : null,
    );
    if (node.shape) node.restructure();
  }

  /** A stage's text, given what its attribute or a child offers. */
  protected ownShader(slot: ShaderSlot, offered: Reference | undefined): ShaderSource | undefined {
    return followShader(this, slot, offered);
  }

  /** The textures that come before those of `<gl-texture>` children, in a new array. */
  protected ownTextures(): Texture[] {
    const picture = followPicture(this, 'texture', this.texture);
    return this.texture ? [textureOf(picture)] : [];
  }

  /** A new style has every shape inside looked at again, so one that says the same is not taken. */
  #setStyle(style: Style | null): void {
    if (style === this.node.style) return;
    const before = identify(this.node.style);
    const after = identify(style);
    if (before.length === after.length && before.every((part, index) => part === after[index])) return;
    if (!this.node.shape && style?.fragment !== this.node.style?.fragment)
      for (const heir of this.scene!.shaderHeirs) heir.requestUpdate();
    this.node.style = style;
    this.node.restructure();
  }
}
