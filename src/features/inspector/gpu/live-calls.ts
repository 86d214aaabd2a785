// Records the calls that a scene makes in its own context, with batching, and ties each to its tags.
import type { GlScene } from '../../../core/dom/gl-scene.js';
import type { DrawCall } from '../../../core/render/draw-call.js';
import type { Renderer } from '../../../core/render/renderer.js';
import type { TypedArray } from '../../../core/scene/types.js';
import { elementOf, tagOf } from '../../export/trace/capture.js';
import { callText } from '../../export/trace/constants.js';
import { intercept, type Call } from '../../export/trace/intercept.js';
import { float } from '../../export/listing/text.js';
import { Memory } from './memory.js';

/** Longer arrays are shown by their length. */
const MAX_SHOWN_NUMBERS = 16;
/** These are about a pass's target, and not about the shape that happens to come next. */
const OF_PASS =
  /^(clear|blit|viewport|(bind|create)(Frame|Render)buffer|framebuffer|renderbuffer|(read|draw)Buffer)/;

export interface LiveCall extends Call {
  /** How many bytes it sends to the GPU, uniforms aside. */
  bytes: number;
  result?: unknown;
  /** The tag that it is made for. For a batch, that is the first. */
  element?: Element;
  drawCall?: DrawCall;
}

/** The tags of the shapes that a draw call draws. A batch names them by their rows of the instance data. */
export function elementsOf({ node, geometry, batch }: DrawCall): Element[] {
  const { attributes, indices, first, count, instances } = geometry;
  const {
    data,
    size = 1,
    stride = size,
    offset = 0,
  } = (batch && attributes.row?.data && attributes.row) || {};
  if (!data || !node.graph) return [tagOf(node)];
  const rows = new Set<number>();
  if (batch === 'instanced') for (let at = 0; at < instances!; at++) rows.add(data.array[at]);
  else
    for (let at = first; at < first + count; at++) rows.add(data.array[offset + indices!.array[at] * stride]);
  return [...rows].flatMap((row) => (node.graph!.lists.rows.nodes[row]?.owner as Element | undefined) ?? []);
}

export class LiveCalls {
  /** The frame in which all was made and uploaded, and the last one since. */
  first: LiveCall[] = [];
  latest: LiveCall[] = [];
  memory = new Memory();
  readonly #scene: GlScene;
  readonly #listening = new AbortController();
  readonly #names = new WeakMap<object, string>();
  readonly #counts = new Map<string, number>();
  /** Those of the frame that is being drawn, and how many of them are tied to a tag so far. */
  #calls: LiveCall[] | undefined;
  #tied = 0;
  #renderer: Renderer | undefined;
  #unhook: (() => void) | undefined;

  /** WebGL cannot be asked what its objects hold, so the scene is made to set them all up again. */
  constructor(scene: GlScene) {
    const { loop } = (this.#scene = scene);
    const { signal } = this.#listening;
    loop.addEventListener('before', () => this.#begin(), { signal });
    loop.addEventListener('drawn', () => this.#end(), { signal });
    this.#restart();
    this.drawNow();
    this.drawNow();
  }

  /** Records a frame of a scene that has no reason to draw one. */
  drawNow(): void {
    this.#begin();
    this.#scene.loop.drawNow(true);
  }

  text({ name, args, result }: LiveCall): string {
    const print = (value: unknown): string => {
      if (typeof value === 'string')
        return value.length > 60 ? `/* ${value.split('\n').length} lines of GLSL */` : `'${value}'`;
      if (typeof value === 'number') return float(value);
      if (Array.isArray(value)) return `[${value.map(print).join(', ')}]`;
      return value && typeof value === 'object'
        ? (this.#names.get(value) ?? (value as { label: string }).label)
        : `${value}`;
    };
    const made = result && this.#names.get(result);
    return (made ? `${made} = ` : '') + callText({ name, args }, print);
  }

  stop(): void {
    this.#listening.abort();
    this.#unhook?.();
    // The renderer has kept some of the methods that record.
    if (this.#scene.scene && this.#restart()) this.#scene.loop.request();
  }

  #restart(): boolean {
    const { output } = this.#scene;
    output.dropGpu();
    const gpu = output.prepare()?.gpu;
    return !!gpu && (gpu.waitsForPrograms = true);
  }

  #begin(): void {
    const { renderer } = this.#scene.output;
    if (renderer && renderer !== this.#renderer) this.#hook(renderer);
    this.#calls = [];
    this.#tied = 0;
  }

  #end(): void {
    const calls = this.#calls;
    if (!calls) return;
    this.#tie(this.#scene);
    if (!this.first.length) this.first = calls;
    this.latest = calls;
    this.#calls = undefined;
  }

  #tie(pass: Element | undefined, drawCall?: DrawCall): void {
    for (const calls = this.#calls ?? []; this.#tied < calls.length; this.#tied++) {
      const call = calls[this.#tied];
      const isOfShape = drawCall && !OF_PASS.test(call.name);
      Object.assign(call, isOfShape ? { drawCall, element: tagOf(drawCall.node) } : { element: pass });
    }
  }

  #hook(renderer: Renderer): void {
    const { executor, gpu } = renderer;
    this.#unhook?.();
    this.#renderer = renderer;
    this.first = [];
    const memory = (this.memory = new Memory());
    executor.onDraw = (drawCall) => this.#tie(elementOf(executor.pass.owner), drawCall);
    const stop = intercept(gpu.gl, (call, proceed) => {
      const result = proceed();
      // It never reaches the GPU.
      if (call.name === 'isContextLost') return result;
      const bytes = memory.note(gpu.gl, call, !!this.#calls);
      const isNamed = this.#name(call, result);
      this.#calls?.push({
        name: call.name,
        args: call.args.map((arg) => this.#keep(arg)),
        bytes,
        result: isNamed ? result : undefined,
      });
      return result;
    });
    this.#unhook = () => {
      executor.onDraw = undefined;
      stop();
    };
  }

  #name({ name, args }: Call, result: unknown): boolean {
    if (!result || !/^(create|getUniformLocation)/.test(name)) return false;
    const kind = name.slice('create'.length).replace(/./, (first) => first.toLowerCase());
    this.#counts.set(kind, (this.#counts.get(kind) ?? 0) + 1);
    this.#names.set(result, name.startsWith('create') ? kind + this.#counts.get(kind) : (args[1] as string));
    return true;
  }

  /** Arrays are reused, and pictures are large, so neither is held on to. */
  #keep(value: unknown): unknown {
    if (!value || typeof value !== 'object' || Array.isArray(value) || this.#names.has(value)) return value;
    const { length, constructor } = value as TypedArray;
    if (length <= MAX_SHOWN_NUMBERS) return [...(value as TypedArray)];
    return { label: constructor.name + (length ? `(${length})` : '') };
  }
}
