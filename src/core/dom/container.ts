import type { MaterialOverrides, ShaderSource, UniformValue } from '../scene/material-overrides.js';
import { SceneNode } from '../scene/node.js';
import type { Texture } from '../scene/texture-source.js';
import { attribute } from './attribute.js';
import { GlElement } from './element.js';
import { parseReference, type Reference } from './reference.js';
import type { GlResource } from './resource.js';
import { findShaderChildren, followShader, type ShaderKind } from './shader-input.js';
import { followTexture, parseTextureInput, textureOf, type TextureInput } from './texture-input.js';
import { isUniformAttribute, UniformSet } from './uniform-set.js';

const NONE: readonly never[] = [];

/** The values by which two sets of overrides are compared. */
function identify(overrides: MaterialOverrides | null): unknown[] {
  if (!overrides) return [];
  const textures = (overrides.textures ?? NONE).flatMap((texture) => [
    texture.name,
    texture.source,
    texture.loading,
    texture.sampling,
  ]);
  return [
    overrides.vertex,
    overrides.fragment,
    overrides.common,
    ...(overrides.uniforms ?? NONE),
    ...textures,
  ].flat();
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
  @attribute(parseTextureInput) texture: TextureInput | undefined;

  /** @internal */
  readonly sceneNode = new SceneNode(this);
  #uniforms: UniformSet | undefined;
  #resources: Set<GlResource> | undefined;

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
    this.sceneNode.remove();
    super.leave();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    if (host?.scene) this.sceneNode.insert(host.sceneNode, after?.sceneNode ?? null);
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
  setResource(resource: GlResource, present: boolean): void {
    (this.#resources ??= new Set())[present ? 'add' : 'delete'](resource);
    this.requestUpdate();
  }

  /** In document order. */
  protected get resources(): readonly GlResource[] {
    if (!this.#resources) return NONE;
    return [...this.#resources].sort((a, b) =>
      a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1,
    );
  }

  protected override build(): void {
    const { sceneNode: node, resources } = this;
    const children = this.firstElementChild && findShaderChildren(this);
    const shader = (kind: ShaderKind): ShaderSource | undefined =>
      this.ownShader(kind, this[`${kind}Shader`] ?? children?.[kind]);
    const uniforms: [string, UniformValue][] = [];
    const textures = this.ownTextures();
    for (const { providedUniform, providedTexture } of resources) {
      if (providedUniform?.isSet) uniforms.push([providedUniform.name, providedUniform]);
      if (providedTexture) textures.push(providedTexture);
    }
    if (this.#uniforms) uniforms.push(...this.#uniforms.values);
    const overrides: MaterialOverrides = {
      vertex: shader('vertex'),
      fragment: shader('fragment'),
      common: shader('common'),
      uniforms: uniforms.length ? new Map(uniforms) : undefined,
      textures: textures.length ? textures : undefined,
    };
    this.#setOverrides(
      (overrides.vertex ?? overrides.fragment ?? overrides.common ?? overrides.uniforms ?? overrides.textures)
        ? overrides
        : null,
    );
    if (node.shape) node.restructure();
  }

  /** A stage's text, given what its attribute or a child offers. */
  protected ownShader(kind: ShaderKind, offered: Reference | undefined): ShaderSource | undefined {
    return followShader(this, kind, offered);
  }

  /** The textures that come before those of `<gl-texture>` children, in a new array. */
  protected ownTextures(): Texture[] {
    const source = followTexture(this, 'texture', this.texture);
    return this.texture ? [textureOf(source)] : [];
  }

  /** New overrides rebuild the material of every shape inside, so equal ones are ignored. */
  #setOverrides(overrides: MaterialOverrides | null): void {
    if (overrides === this.sceneNode.overrides) return;
    const before = identify(this.sceneNode.overrides);
    const after = identify(overrides);
    if (before.length === after.length && before.every((part, index) => part === after[index])) return;
    if (!this.sceneNode.shape && overrides?.fragment !== this.sceneNode.overrides?.fragment)
      for (const heir of this.scene!.shaderHeirs) heir.requestUpdate();
    this.sceneNode.overrides = overrides;
    this.sceneNode.restructure();
  }
}
