import { nameKeys } from '../../core/render/names.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { DrawContext } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { GlImageShader } from '../filters/image-shader.js';
import { inspectShader } from '../glsl/inspect.js';
import type { ChildPicture } from './child-picture.js';
import type { GlEffect } from './gl-effect.js';
import type { Hover } from './hover.js';

/** The one shape of a `<gl-effect>`. It is in the effect's shadow root, but its ids and errors are the effect's. */
export class EffectShader extends GlImageShader {
  protected readonly input: Texture;
  readonly #picture: ChildPicture;
  readonly #hover: Hover;

  constructor(
    override readonly standsFor: GlEffect,
    picture: ChildPicture,
    hover: Hover,
  ) {
    super();
    this.#picture = picture;
    this.#hover = hover;
    this.input = picture.texture;
    this.fit = 'cover';
    this.sceneNode.hidden = true;
  }

  override getRootNode(options?: GetRootNodeOptions): Node {
    return this.standsFor.getRootNode(options);
  }

  override warn(message: string): void {
    this.standsFor.warn(message);
  }

  /** Over text or a cut-out, a shader from Shadertoy must keep its alpha too. */
  protected override isOpaque(node: SceneNode): boolean {
    return super.isOpaque(node) && this.#picture.isOpaque();
  }

  /** Under `run="hover"`, a shader with `hover` or `progress` eases itself in. Any other is faded in. */
  protected override beforeCompile(draft: MaterialDraft, node: SceneNode): void {
    if (this.standsFor.run !== 'hover' || !draft.fragment) return super.beforeCompile(draft, node);
    const hover = this.#hover;
    const names = inspectShader(draft.fragment, 'fragment')
      .uniforms.map(({ name }) => name)
      .filter((name) => nameKeys(name).includes('hover'));
    if (this.to) names.push('progress');
    super.beforeCompile(draft, node, names.length ? undefined : hover);
    const provide = (draw: DrawContext): number => draw.follow(hover).value;
    draft.chunks = [...draft.chunks, { uniforms: Object.fromEntries(names.map((name) => [name, provide])) }];
  }
}
