import { assignTextures } from '../render/givens.js';
import { samplersOf } from '../render/look.js';
import { VertexData, type Geometry } from '../scene/geometry.js';
import type { SceneNode } from '../scene/node.js';
import { sharesWithin } from '../scene/pane.js';
import type { Texture } from '../scene/picture.js';
import type { ShaderPart } from '../scene/shader-part.js';
import { Shape, type Dressing } from '../scene/shape.js';
import type { ShaderSource } from '../scene/style.js';
import { keyword, parseNumber } from '../values/scalars.js';
import { attribute, observeAttributes } from './base/attribute.js';
import { GlShape } from './base/shape.js';
import { Buffers, planBuffers } from './shader/buffers.js';
import { adoptInherited } from './shader/inherited.js';
import { NamedFiles } from './shader/named-files.js';
import { dressOverBlack } from './shader/over-black.js';
import { dressPhotos, PHOTO, PHOTO_OR_TILE } from './shader/photo.js';
import { isSandbox, SANDBOX_INPUTS, showBackbuffer } from './shader/sandbox.js';
import { dressShadertoy, explainChannel, isShadertoy, SHADERTOY_INPUTS } from './shader/shadertoy.js';
import { dressTransition, isTransition } from './shader/transition.js';
import { watchNode } from './sources/mutations.js';
import { followPicture, parsePictureSource, textureOf, type PictureSource } from './sources/picture.js';
import { isElement, isId, parseReference, type Reference } from './sources/reference.js';
import { findShaderChildren, type ShaderSlot } from './sources/shader.js';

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
const INVISIBLE: ShaderPart[] = [{ shade: 'color.a = 0.;' }];

/**
 * Covers the whole scene or pass with a fragment shader, whatever the camera. Shaders from Shadertoy,
 * glslCanvas, GLSL Sandbox and gl-transitions run as they are.
 *
 * @tag gl-shader
 * @slot - A `<script>` or `<pre>` with the fragment shader.
 */
export class GlShader extends GlShape {
  /** The fragment shader: `#id`, a URL or the source. */
  @attribute(parseReference) src: Reference | undefined;
  /** The picture that a transition starts from: `#id` or a URL. */
  @attribute(parsePictureSource) from: PictureSource | undefined;
  /** The picture that a transition ends with: `#id` or a URL. */
  @attribute(parsePictureSource) to: PictureSource | undefined;
  /** Whether a transition's pictures are stretched to the scene, or cropped to cover it. */
  @attribute(keyword('fill', 'cover'), 'fill') fit!: 'fill' | 'cover';

  readonly #progress = { value: 0, version: 0 };
  readonly #parts: ShaderPart[] = [
    SHADERTOY_INPUTS,
    SANDBOX_INPUTS,
    { uniforms: { progress: (draw) => draw.follow(this.#progress).value } },
  ];
  /** What its buffers, and the element itself, have against the text. */
  readonly #faults = new Map<string, Error | undefined>();
  readonly #buffers = new Buffers(
    this.node,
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
    this.node.touch();
  }

  /** @internal One text may be compiled several times over, but gets one error. */
  override report(topic: string, error?: Error, buffer = ''): void {
    if (topic !== 'fragment shader') return super.report(buffer ? `${buffer} ${topic}` : topic, error);
    super.report(topic, explainChannel([...this.#faults.set(buffer, error).values()].find(Boolean)));
  }

  protected override ownShader(slot: ShaderSlot, offered: Reference | undefined): ShaderSource | undefined {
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
    const own = super.ownShader(slot, given ?? (text.trim() ? text + '\n' : undefined));
    return adoptInherited(this, !own) ?? own;
  }

  protected override ownTextures(): Texture[] {
    const sides = Object.entries({ From: this.from, To: this.to }).flatMap(([side, source]) => {
      const picture = followPicture(this, side.toLowerCase(), source);
      return source ? textureOf(picture, PHOTO, `gle_${side}`) : [];
    });
    const sampling = isId(this.texture) || isElement(this.texture) ? PHOTO : PHOTO_OR_TILE;
    return [...sides, ...super.ownTextures().map((texture) => ({ ...texture, sampling }))];
  }

  protected override build(): void {
    super.build();
    const { style } = this.node;
    const text = style?.fragment?.text;
    // While the next text loads, the buffers stay as they are.
    if (style === this.#planned || (style?.fragment && !text)) return;
    this.#planned = style;
    this.#buffers.update(text ? planBuffers(text) : []);
  }

  #cover(shape: Shape): Shape {
    shape.geometry = COVER;
    shape.covers = true;
    shape.inheritsVertexShader = false;
    shape.parts = this.#parts;
    shape.pane = {
      // A transition shows the picture that it is nearer to.
      shows: ({ name }) => name !== (this.progress < 0.5 ? 'gle_To' : 'gle_From'),
      fit: (target, picture) =>
        this.fit === 'cover' && (this.from ?? this.to) ? { uv: sharesWithin(picture, target) } : {},
    };
    shape.dress = (dressing, node) => this.#dress(dressing, node);
    return shape;
  }

  #dress(dressing: Dressing, node: SceneNode): void {
    const { vertex, fragment } = dressing;
    const shape = node.shape!;
    const onScreen = node.layer === node.stage!.screen;
    if (onScreen) dressing.blend = 'premultiplied';
    if (!fragment) {
      dressing.parts = INVISIBLE;
      // Reading its own pass would count as feedback that is already running.
      dressing.textures = [];
      return;
    }
    const { textures } = this.#buffers;
    const backbuffer = shape === this.drawing && textures.find(({ name }) => name === 'backbuffer');
    const transition = !backbuffer && isTransition(fragment);
    const shadertoy = !backbuffer && !transition && isShadertoy(fragment);
    dressing.textures = [...dressing.textures, ...textures];
    if (transition) dressTransition(dressing, fragment, this.fit === 'cover');
    if (shadertoy) dressShadertoy(dressing, fragment, node);

    const samplers = [...samplersOf(vertex, 'vertex'), ...samplersOf(dressing.fragment, 'fragment')];
    const assign = (): Map<string, Texture> => assignTextures(node, dressing.textures, samplers, []);
    dressing.textures = [...dressing.textures, ...this.#files.texturesFor(fragment, node, assign())];
    if (backbuffer) {
      dressing.fragment = showBackbuffer();
      dressing.textures = [{ ...backbuffer, name: undefined }];
    } else {
      dressPhotos(dressing, assign(), shadertoy);
    }
    if (onScreen && !shape.blend && (shadertoy || (!vertex && !transition && isSandbox(fragment))))
      dressOverBlack(dressing, shape.opacity);
  }
}

observeAttributes(GlShader, 'progress');
