import { attribute, observeAttributes } from '../../core/dom/attribute.js';
import { isElement, isId, parseReference, type Reference } from '../../core/dom/reference.js';
import { findShaderChildren, type ShaderKind } from '../../core/dom/shader-input.js';
import { GlShape } from '../../core/dom/shape.js';
import {
  followTexture,
  parseTextureInput,
  textureOf,
  type TextureInput,
} from '../../core/dom/texture-input.js';
import { watchNode } from '../../core/dom/watch-node.js';
import { samplersOf } from '../../core/render/authored.js';
import { VertexData, type Geometry } from '../../core/scene/geometry.js';
import type { ShaderSource } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { Shape, type MaterialDraft } from '../../core/scene/shape.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { keyword, parseNumber, parseText } from '../../core/values/scalars.js';
import { assignTextures } from '../glsl/author-values.js';
import { portals, sharesWithin } from '../projection/portal.js';
import { Buffers, planBuffers } from './buffers.js';
import { adoptInherited } from './inherited.js';
import { NamedFiles } from './named-files.js';
import { showOverBlack } from './over-black.js';
import { adaptPhotos, PHOTO, PHOTO_OR_TILE } from './photo.js';
import { followPreset, type PresetKind } from './presets.js';
import { isSandbox, SANDBOX_INPUTS, showBackbuffer } from './sandbox.js';
import {
  adaptShadertoy,
  explainChannel,
  followExport,
  isShadertoy,
  SHADERTOY_INPUTS,
  shadertoyExtras,
} from './shadertoy.js';
import { adaptTransition, isTransition } from './transition.js';

/** One triangle, large enough to hold the whole target. Two would shade their seam twice. */
const COVER: Geometry = {
  mode: 'triangles',
  attributes: {
    position: { data: new VertexData(Float32Array.of(-1, -1, 3, -1, -1, 3)), size: 2 },
    uv: { data: new VertexData(Float32Array.of(0, 0, 2, 0, 0, 2)), size: 2 },
  },
  vertexCount: 3,
  first: 0,
  count: 3,
};
const INVISIBLE: ShaderChunk[] = [{ shade: 'color.a = 0.;' }];

/**
 * Covers the whole scene or pass with a fragment shader, whatever the camera. Shaders from Shadertoy,
 * glslCanvas, GLSL Sandbox and gl-transitions run as they are.
 *
 * @tag gl-shader
 * @slot - A `<script>` or `<pre>` with the fragment shader.
 */
export class GlShader extends GlShape {
  /** The fragment shader, or a whole Shadertoy export: `#id`, a URL or the source. */
  @attribute(parseReference) src: Reference | undefined;
  /** The name of a ready-made shader, such as `mesh-gradient`. A shader of your own takes its place. */
  @attribute((value) => parseText(value).trim() || undefined) preset: string | undefined;
  /** The picture that a transition starts from: `#id` or a URL. */
  @attribute(parseTextureInput) from: TextureInput | undefined;
  /** The picture that a transition ends with: `#id` or a URL. */
  @attribute(parseTextureInput) to: TextureInput | undefined;
  /** Whether a transition's pictures are stretched to the scene, or cropped to cover it. */
  @attribute(keyword('fill', 'cover'), 'fill') fit!: 'fill' | 'cover';

  protected readonly presetKind: PresetKind = 'background';
  readonly #progress = { value: 0, version: 0 };
  readonly #chunks: ShaderChunk[] = [
    SHADERTOY_INPUTS,
    SANDBOX_INPUTS,
    { uniforms: { progress: (draw) => draw.follow(this.#progress).value } },
  ];
  /** What its buffers, and the element itself, have against the text. */
  readonly #faults = new Map<string, Error | undefined>();
  readonly #buffers = new Buffers(
    this.sceneNode,
    () => this.#cover(new Shape()),
    (sampler) => ({
      report: (topic, error) => this.report(topic, error, sampler),
      warn: (message) => this.warn(message),
    }),
  );
  readonly #files = new NamedFiles(this);
  /** The text that the buffers were planned for. */
  #planned: unknown;

  constructor() {
    super();
    this.#cover(this.drawing);
  }

  /**
   * How far a transition has gone, from 0 to 1.
   * @attr progress
   */
  get progress(): number {
    return this.#progress.value;
  }

  set progress(value: number | string | null | undefined) {
    this.#progress.value = this.read('progress', value, parseNumber) ?? 0;
    this.#progress.version++;
    this.sceneNode.touch();
  }

  /** @internal One text may be compiled several times over, but gets one error. */
  override report(topic: string, error?: Error, buffer = ''): void {
    if (topic !== 'fragment shader') return super.report(buffer ? `${buffer} ${topic}` : topic, error);
    super.report(topic, explainChannel([...this.#faults.set(buffer, error).values()].find(Boolean)));
  }

  protected override ownShader(slot: ShaderKind, offered: Reference | undefined): ShaderSource | undefined {
    if (slot !== 'fragment') return super.ownShader(slot, offered);
    const given = this.src ?? offered ?? findShaderChildren(this).any;
    this.follow('text', !given || undefined, (task) =>
      watchNode(task, this, () => this.requestUpdate(), {
        childList: true,
        characterData: true,
        subtree: true,
      }),
    );
    const text = [...this.childNodes].map((node) => (node instanceof Text ? node.data : '')).join('');
    const written = followExport(
      this,
      super.ownShader(slot, given ?? (text.trim() ? text + '\n' : undefined)),
    );
    const own = followPreset(this, this.presetKind, written ? undefined : this.preset) ?? written;
    return adoptInherited(this, !own) ?? own;
  }

  protected override ownTextures(): Texture[] {
    const sides = Object.entries({ From: this.from, To: this.to }).flatMap(([side, source]) => {
      const picture = followTexture(this, side.toLowerCase(), source);
      return source ? textureOf(picture, PHOTO, `gle_${side}`) : [];
    });
    const sampling = isId(this.texture) || isElement(this.texture) ? PHOTO : PHOTO_OR_TILE;
    return [...sides, ...super.ownTextures().map((texture) => ({ ...texture, sampling }))];
  }

  protected override build(): void {
    super.build();
    const { overrides } = this.sceneNode;
    const text = overrides?.fragment?.text;
    // While the next text loads, the buffers stay as they are.
    if ((overrides === this.#planned && this.#buffers.attached) || (overrides?.fragment && !text)) return;
    this.#planned = overrides;
    this.#buffers.update(text ? planBuffers(text) : []);
  }

  #cover(shape: Shape): Shape {
    shape.geometry = COVER;
    shape.fullscreen = true;
    shape.inheritsVertexShader = false;
    shape.chunks = this.#chunks;
    portals.set(shape, {
      // A transition shows the picture that it is nearer to.
      shows: ({ name }) => name !== (this.progress < 0.5 ? 'gle_To' : 'gle_From'),
      fit: (target, picture) =>
        this.fit === 'cover' && (this.from ?? this.to) ? { uv: sharesWithin(picture, target) } : {},
    });
    shape.onBeforeCompile = (draft, node) => this.beforeCompile(draft, node);
    return shape;
  }

  /** Whether a shader from a site with a black page is shown as it is there, with no alpha. */
  protected isOpaque(node: SceneNode): boolean {
    return node.pass === node.graph!.screen;
  }

  /** `node` is the element's own, that of one of its buffers, or a copy. */
  protected beforeCompile(draft: MaterialDraft, node: SceneNode): void {
    const { vertex, fragment } = draft;
    const shape = node.shape!;
    if (node.pass === node.graph!.screen) draft.blend = 'premultiplied';
    if (
      !fragment ||
      (/iCh\d|st_assert/.test(fragment.code) && !shadertoyExtras.request(() => node.restructure()))
    ) {
      draft.fragment = undefined;
      draft.chunks = INVISIBLE;
      // Reading its own pass would count as feedback that is already running.
      draft.textures = [];
      return;
    }
    const { textures } = this.#buffers;
    const backbuffer = shape === this.drawing && textures.find(({ name }) => name === 'backbuffer');
    const transition = !backbuffer && isTransition(fragment);
    const shadertoy = !backbuffer && !transition && isShadertoy(fragment);
    const opaque = (shadertoy || (!vertex && !transition && isSandbox(fragment))) && this.isOpaque(node);
    draft.textures = [...draft.textures, ...textures];
    if (transition) adaptTransition(draft, fragment, this.fit === 'cover');
    if (shadertoy) adaptShadertoy(draft, fragment, node, opaque);

    const samplers = [...samplersOf(vertex, 'vertex'), ...samplersOf(draft.fragment, 'fragment')];
    const assign = (): Map<string, Texture> => assignTextures(node, draft.textures, samplers, []);
    draft.textures = [...draft.textures, ...this.#files.texturesFor(fragment, node, assign())];
    if (backbuffer) {
      draft.fragment = showBackbuffer();
      draft.textures = [{ ...backbuffer, name: undefined }];
    } else {
      adaptPhotos(draft, assign(), shadertoy);
    }
    if (opaque && !shape.state.blend) showOverBlack(draft, node.opacity);
  }
}

observeAttributes(GlShader, 'progress');
