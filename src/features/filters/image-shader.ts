import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { portals } from '../projection/portal.js';
import { GlShader } from '../shaders/gl-shader.js';
import type { PresetKind } from '../shaders/presets.js';
import type { blurChunks } from './blur.js';

/**
 * Mixes the shader's result with its input. Reading the input also keeps it on the GPU, whatever the shader does.
 * A canvas has no meaning for a colour above its alpha, so that is clipped there.
 */
const fade = (
  input: Texture,
  amount: { value: number; version: number },
  toCanvas: () => boolean,
): ShaderChunk => ({
  phase: 'output',
  fragmentHeader: 'uniform sampler2D gle_input; uniform vec4 gle_fade;',
  fragmentEnd: /* glsl */ `
    if (gle_fade.z < 1.) gle_color = mix(texture(gle_input, gl_FragCoord.xy / gle_fade.xy), gle_color, gle_fade.z);
    if (gle_fade.w > 0.) gle_color.rgb = min(gle_color.rgb, gle_color.a);`,
  uniforms: {
    gle_input: (draw) => (draw.follow(input.source!), input),
    gle_fade: (draw) => [draw.width, draw.height, draw.follow(amount).value, +toCanvas()],
  },
});

/** A shader that redraws a picture, which is its first sampler. Both have premultiplied alpha. */
export abstract class GlImageShader extends GlShader {
  protected override readonly presetKind: PresetKind = 'effect';
  protected abstract readonly input: Texture;
  /** @internal False while another filter follows it. */
  isLast = true;
  #blur: typeof blurChunks | null | undefined;

  constructor() {
    super();
    portals.delete(this.drawing);
  }

  /** @internal Whether it has a program that works. Without one, the picture must be shown as it is. */
  get draws(): boolean {
    return !!this.sceneNode.lastGoodProgram?.fragment;
  }

  protected override build(): void {
    super.build();
    const blurs = /\bget(Blurred|Bloom)Color\b/.test(this.sceneNode.overrides?.fragment?.text?.code ?? '');
    const blur = this.follow<typeof blurChunks>('blur', blurs || undefined, (task) =>
      task.waitFor(import(/* lazy */ './blur.js'), (module) => task.publish(module.blurChunks)),
    );
    this.#blur = blurs ? (blur ?? null) : undefined;
  }

  /** `amount` is how far the result replaces the picture. */
  protected override beforeCompile(
    draft: MaterialDraft,
    node: SceneNode,
    amount = { value: 1, version: 0 },
  ): void {
    if (this.#blur === null) draft.fragment = undefined;
    const { fragment } = draft;
    draft.textures = [this.input, ...draft.textures];
    super.beforeCompile(draft, node);
    if (!fragment) return;
    draft.chunks = [...draft.chunks, ...(this.#blur?.(node, fragment, this.input) ?? [])];
    const toCanvas = (): boolean => this.isLast && node.pass === node.graph!.screen;
    if (node === this.sceneNode) draft.chunks = [...draft.chunks, fade(this.input, amount, toCanvas)];
  }
}
