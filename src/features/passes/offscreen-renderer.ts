import { feedsBack } from '../../core/render/dependencies.js';
import { PassRenderer } from '../../core/render/pass-renderer.js';
import { holdTarget } from '../../core/render/target-source.js';
import type { PassType, RenderPass } from '../../core/scene/render-pass.js';
import type { TextureSource } from '../../core/scene/texture-source.js';
import type { TypedArray } from '../../core/scene/types.js';
import type { OutputPass } from './outputs.js';

interface SavedContents {
  /** By colour attachment. */
  pixels: TypedArray[];
  width: number;
  height: number;
  type: PassType;
  frame: number | undefined;
}

/** The contents of passes whose scene is between contexts. */
const saved = new WeakMap<RenderPass, SavedContents>();

/** Draws one pass into a texture. */
export class OffscreenRenderer extends PassRenderer {
  readonly target = holdTarget(this.gpu, this.lease, this.pass.source);
  /** What its programs sample. */
  sources: readonly TextureSource[] = [];
  /** The passes whose previous frame it reads. */
  previousFrames: RenderPass[] = [];
  /** Whether all that it draws has its textures. */
  complete = true;
  /** The clock's frame when it was last drawn, if it fed back then. */
  drawnFrame: number | undefined;
  released = false;
  #type: PassType = 'unsigned-byte';
  #storesData = false;
  #hasEdges = false;

  /** Whether it reads its own or a later pass's previous frame. */
  get feedback(): boolean {
    return this.previousFrames.length > 0;
  }

  /** Chooses how its texels are stored. Returns whether that replaces another way. */
  updateType(): boolean {
    const { pass, drawCalls } = this;
    const before = pass.source.type;
    this.#storesData = drawCalls.some(({ material }) => material.storesData);
    this.#hasEdges = drawCalls.some(({ node, material }) => !node.shape!.fullscreen || material.vertex);
    let type = pass.type ?? (this.#storesData ? 'float' : pass.halfFloat ? 'half-float' : 'unsigned-byte');
    const blends = drawCalls.some(({ material }) => material.state.blend !== 'none');
    // Without EXT_float_blend, a draw that blends into 32-bit floats is refused.
    if (type === 'float' && blends && !this.gpu.supports('EXT_float_blend')) type = 'half-float';
    pass.source.type = this.#type = type;
    return !!before && before !== type;
  }

  /** Sizes the target, given the size of the drawing buffer. Returns false if there can be none. */
  resize(bufferWidth: number, bufferHeight: number): boolean {
    const { pass, target } = this;
    const width = (this.width = pass.width ?? bufferWidth);
    const height = (this.height = pass.height ?? bufferHeight);
    const type = this.#type;
    // A shader's own buffers are plain passes.
    const { outputs = 1, depthIsRead } = pass as Partial<OutputPass>;
    const holdsData = outputs > 1 || (pass.type ? pass.type === 'float' : this.#storesData);
    const antialias =
      this.#hasEdges && !!(pass.antialias ?? (this.executor.graph.screen.antialias && !holdsData));
    // Depth that is read must be cleared, even if no shape writes it.
    this.usesDepth ||= !!depthIsRead;
    const depth = depthIsRead ? 'texture' : this.usesDepth ? 'renderbuffer' : undefined;
    try {
      this.#restore();
      if (
        target.configure({
          width,
          height,
          type,
          colorAttachments: outputs,
          depth,
          antialias,
          resize: this.#storesData ? 'keep' : 'stretch',
        })
      ) {
        pass.source.set([], width, height);
        pass.dirty = true;
      }
    } catch (error) {
      pass.owner.report('size', error as Error);
      pass.dirty = false;
      return false;
    }
    pass.owner.report('size');
    return true;
  }

  /** Finds out from its programs what it reads. */
  findSources(): void {
    const { pass, drawCalls } = this;
    const bindings = drawCalls.flatMap((drawCall) => drawCall.bindings() ?? []);
    this.sources = bindings.flatMap(({ sources }) => sources);
    this.previousFrames = this.sources.flatMap((source) =>
      feedsBack(source.pass, pass) ? source.pass! : [],
    );
    this.complete = bindings.every(({ ready }) => ready);
    this.executor.compiling ||= drawCalls.some(({ compiling }) => compiling);
  }

  /** Takes it back to how it was before its first frame. */
  wipe(): void {
    this.target.clear();
    this.drawnFrame = undefined;
    this.pass.dirty = true;
  }

  /** Keeps its contents for the next context. */
  save(): void {
    const { front } = this.target;
    if (!front) return;
    const pixels = front.colorTextures.map((_, attachment) => front.read(attachment));
    saved.set(this.pass, { ...front.descriptor, pixels, frame: this.drawnFrame });
  }

  override release(): void {
    super.release();
    this.released = true;
    // What read this pass now reads nothing.
    this.target.dispose();
    this.pass.source.version++;
  }

  protected override drawToTarget(paint: () => void): void {
    const { pass } = this;
    this.target.draw(paint, this.previousFrames.includes(pass));
    pass.source.version++;
    this.drawnFrame = this.feedback ? this.executor.graph.clock.frame : undefined;
  }

  #restore(): void {
    const contents = saved.get(this.pass);
    if (!contents) return;
    saved.delete(this.pass);
    const { width, height, type, pixels, frame } = contents;
    if (type !== this.#type) return;
    this.target.configure({ width, height, type, colorAttachments: pixels.length }, pixels);
    this.drawnFrame = frame;
  }
}
