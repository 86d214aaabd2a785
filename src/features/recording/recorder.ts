// Beside the classic script this is a file of its own, so it reaches the library's state only through the scene.
import type { GlScene } from '../../core/dom/gl-scene.js';
import type { RecordOptions } from '../../core/dom/hooks.js';
import { pixelRatioFor } from '../capture/draw-at.js';
import { openEncoder } from './encoder.js';
import { FrameCopy } from './frame-copy.js';
import { holdClock } from './held-clock.js';
import { readOptions, type VideoSettings } from './options.js';
import { SteppedVideos } from './videos.js';

/** Lets the page paint and take input. Unlike a timer, a message is not slowed down in a hidden tab. */
function yieldToPage(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

/** A scene, after the scenes that it shows as textures. */
function withSources(scene: GlScene): GlScene[] {
  const scenes = new Set([scene]);
  for (const { loop } of scenes) for (const source of loop.sources) scenes.add(source.scene);
  return [...scenes].reverse();
}

/** Draws the next frame. It waits for the browser's own frames only while something is still to arrive. */
async function step(scene: GlScene, seconds: number): Promise<void> {
  const { graph, loop, output } = scene;
  graph.clock.step(seconds);
  graph.dirty = true;
  const renderer = output.prepare();
  if (renderer) loop.runner.run(0, false);
  if (!renderer || renderer.gpu.lost || !loop.loaded) await scene.renderComplete;
}

class Recording {
  readonly #cleanups: (() => unknown)[] = [];

  constructor(
    readonly scene: GlScene,
    readonly settings: VideoSettings,
    readonly signal: AbortSignal | undefined,
  ) {}

  async run(fromStart: boolean): Promise<Blob> {
    const { scene, settings } = this;
    const { frames, fps } = settings;
    const copy = new FrameCopy(scene, settings);
    const opening = openEncoder(copy.canvas, settings);
    const cancel = (): unknown => opening.then((encoder) => encoder.cancel()).catch(() => {});
    this.#cleanups.push(() => copy.stop(), cancel);
    const [encoder] = await this.#wait(Promise.all([opening, scene.renderComplete]));

    const scenes = withSources(scene);
    if (scenes.some(({ graph }) => graph.clock.held))
      throw new Error('<gl-scene> is already being recorded; wait for that video, or abort it');
    const videos = new SteppedVideos(scenes);
    if (fromStart) scene.time = scene.graph.clock.startTime;
    this.#cleanups.push(() => videos.release(), ...scenes.map(holdClock));
    this.#cleanups.push(() => (scene.output.pixelRatio = undefined));
    scene.output.pixelRatio = pixelRatioFor(scene, settings.width);
    await this.#wait(videos.seek(0));
    do await this.#wait(scene.renderComplete);
    while (!scene.loop.drawNow(true));

    for (let frame = 0; frame < frames; frame++) {
      if (frame) await this.#wait(videos.seek(frame / fps));
      if (frame) for (const each of scenes) await this.#wait(step(each, 1 / fps));
      copy.compose();
      await this.#wait(encoder.add(frame));
      scene.fire('gl-progress', { loaded: frame + 1, total: frames });
      await this.#wait(yieldToPage());
    }
    this.#cleanups.splice(this.#cleanups.indexOf(cancel), 1);
    return this.#wait(encoder.finish());
  }

  end(): void {
    for (const cleanup of this.#cleanups) cleanup();
  }

  /** Waits for something, unless the recording is aborted first, and checks that it can go on. */
  async #wait<T>(promise: Promise<T>): Promise<T> {
    const { scene, signal } = this;
    const waiting = new AbortController();
    const aborted = new Promise<never>((_, reject) => {
      if (signal?.aborted) reject(signal.reason);
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: waiting.signal });
    });
    const value = await Promise.race([aborted, promise]).finally(() => waiting.abort());
    if (!scene.isConnected || scene.output.failed)
      throw new Error('<gl-scene> cannot be recorded: it is in no page, or has no WebGL2 context');
    return value;
  }
}

/** `fromStart` says that the clock had not yet started when the recording was asked for. */
export async function record(scene: GlScene, options: RecordOptions, fromStart: boolean): Promise<Blob> {
  const settings = readOptions(scene, options);
  options.signal?.throwIfAborted();
  const recording = new Recording(scene, settings, options.signal);
  try {
    return await recording.run(fromStart);
  } finally {
    recording.end();
  }
}
