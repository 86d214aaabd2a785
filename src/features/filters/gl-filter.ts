import type { SceneNode } from '../../core/scene/node.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import { FilterInput } from './filter-chain.js';
import { GlImageShader } from './image-shader.js';

/**
 * Redraws all that comes before it in its scene or pass through a fragment shader, which gets that picture as its
 * first sampler. It takes a `preset` such as `bloom`, or a shader as `<gl-shader>` does.
 *
 * @tag gl-filter
 */
export class GlFilter extends GlImageShader {
  readonly #input: FilterInput = new FilterInput(this);
  protected readonly input = this.#input.texture;

  constructor() {
    super();
    this.sceneNode.component = this.#input;
  }

  /** Over a transparent background, a shader from Shadertoy must keep its alpha too. */
  protected override isOpaque(node: SceneNode): boolean {
    return super.isOpaque(node) && this.scene!.clearColor[3] === 1;
  }

  protected override beforeCompile(draft: MaterialDraft, node: SceneNode): void {
    // <gl-use> repeats shapes, and a filter is none.
    if (node !== this.sceneNode && node.shape === this.drawing) draft.fragment = undefined;
    super.beforeCompile(draft, node);
    if (node !== this.sceneNode || !draft.fragment) return;
    draft.blend = node.alpha < 1 ? 'premultiplied' : 'none';
    draft.halfFloat = true;
    draft.storesData = false;
  }
}
