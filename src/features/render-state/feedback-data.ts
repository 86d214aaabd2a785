import { GpuBuffer } from '../../core/gl/buffer.js';
import type { Gpu } from '../../core/gl/gpu.js';
import { Lease } from '../../core/gl/resources.js';
import type { Clock } from '../../core/scene/clock.js';
import { VertexData } from '../../core/scene/geometry.js';
import type { SceneNode } from '../../core/scene/node.js';
import { idOf, type TypedArray } from '../../core/scene/types.js';

type Convert = (array: TypedArray) => TypedArray;

/** An attribute's buffer, and a second one that its next values are captured in. */
class FeedbackBuffer extends GpuBuffer {
  readonly next: WebGLBuffer;
  readonly #gpu: Gpu;
  readonly #data: FeedbackData;
  #bytes = 0;

  constructor(gpu: Gpu, data: FeedbackData, convert?: Convert) {
    super(gpu.gl, gpu.gl.ARRAY_BUFFER, data, convert);
    this.#gpu = gpu;
    this.#data = data;
    this.next = gpu.gl.createBuffer();
  }

  /** Uploads the starting values if they have changed, or else what the last context left. */
  override sync(): void {
    const { gl } = this.#gpu;
    const data = this.#data;
    const bytes = 4 * data.array.length;
    super.sync();
    if (bytes === this.#bytes) return;
    this.#withBoth(() => {
      gl.bufferData(gl.COPY_READ_BUFFER, (this.#bytes = bytes), gl.DYNAMIC_COPY);
      for (const [target, contents] of data.saved ?? []) gl.bufferSubData(target, 0, contents);
    });
    data.saved = undefined;
  }

  /** Makes the captured values the attribute's. A copy on the GPU spares a second vertex array. */
  takeCaptured(): void {
    const { gl } = this.#gpu;
    this.#withBoth(() => gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.ARRAY_BUFFER, 0, 0, this.#bytes));
  }

  /** The contents of both buffers, by their targets, once they have any. */
  read(): [number, Uint8Array][] | undefined {
    const { gl } = this.#gpu;
    if (!this.#bytes) return undefined;
    const both = [gl.ARRAY_BUFFER, gl.COPY_READ_BUFFER].map((target): [number, Uint8Array] => [
      target,
      new Uint8Array(this.#bytes),
    ]);
    this.#withBoth(() => both.forEach(([target, contents]) => gl.getBufferSubData(target, 0, contents)));
    return both;
  }

  override dispose(): void {
    const { gl, lost } = this.#gpu;
    const data = this.#data;
    // The scene may only be moving to another context.
    if (!lost && data.node?.graph && data.buffer === this) data.saved = this.read() ?? data.saved;
    if (data.buffer === this) data.buffer = undefined;
    gl.deleteBuffer(this.next);
    super.dispose();
  }

  #withBoth(work: () => void): void {
    const { gl } = this.#gpu;
    this.bind();
    gl.bindBuffer(gl.COPY_READ_BUFFER, this.next);
    work();
    // WebGL captures into no buffer that is bound elsewhere.
    gl.bindBuffer(gl.COPY_READ_BUFFER, null);
  }
}

/** The values of an attribute that transform feedback writes. Its array holds those that it starts with. */
export class FeedbackData extends VertexData {
  override usage = 'dynamic' as const;
  node: SceneNode | undefined;
  buffer: FeedbackBuffer | undefined;
  /** The contents of both buffers, by their targets, while the scene is between contexts. */
  saved: [number, Uint8Array][] | undefined;
  /** The clock's frame whose draw the second buffer holds the results of. */
  capturedFrame: number | undefined;
  /** The clock's frame in which it has its starting values. */
  firstFrame = 0;
  /** Tells one set of starting values from another. */
  origin = '';
  #moved = false;
  #epoch: number | undefined;

  override createBuffer = (gpu: Gpu, convert?: Convert): FeedbackBuffer => {
    if (!this.saved) this.set(this.array);
    return (this.buffer = new FeedbackBuffer(gpu, this, convert));
  };

  override set(array: TypedArray): void {
    super.set(array);
    this.saved = this.capturedFrame = undefined;
    this.#moved = false;
  }

  /** Lets another context draw with it, from its present values or its first. Returns a function that takes it back. */
  lend(resumes: boolean): () => void {
    const { buffer, saved, capturedFrame, firstFrame, version } = this;
    const moved = this.#moved;
    this.saved = resumes ? (buffer?.read() ?? saved) : undefined;
    this.buffer = undefined;
    return () => {
      Object.assign(this, { buffer, saved, capturedFrame, firstFrame, version });
      this.#moved = moved;
    };
  }

  /** Takes what an earlier frame captured. Drawing one frame again, as picking does, moves nothing. */
  advance(gpu: Gpu, { epoch, frame }: Clock): void {
    if (epoch !== this.#epoch) this.set(this.array);
    this.#epoch = epoch;
    if (!this.buffer) {
      // The shader does not read the attribute, but its output must still be captured somewhere.
      const lease = new Lease(gpu.resources);
      lease.hold(`feedback ${idOf(this)}`, () => this.createBuffer(gpu));
      lease.release();
    }
    this.buffer!.sync();
    if ((this.capturedFrame ?? frame) !== frame) {
      this.buffer!.takeCaptured();
      this.capturedFrame = undefined;
      this.#moved = true;
    }
    if (!this.#moved) this.firstFrame = frame;
  }
}
