import type { GlScene } from '../../core/dom/gl-scene.js';
import type { TextureSource } from '../../core/scene/texture-source.js';

/** Keeps a time that is exactly on a frame's start from being rounded into the frame before. */
const NUDGE_SECONDS = 0.001;

const once = (target: EventTarget, types: string[], signal: AbortSignal): Promise<unknown> =>
  Promise.race(
    types.map((type) => new Promise((resolve) => target.addEventListener(type, resolve, { signal }))),
  );

/** The video files that scenes sample, by their textures' sources. A stream cannot seek, and stays live. */
function findVideos(scenes: GlScene[]): Map<TextureSource, HTMLVideoElement> {
  const videos = new Map<TextureSource, HTMLVideoElement>();
  for (const { graph, output } of scenes)
    for (const pass of graph.lists.passes)
      for (const signal of output.renderer?.rendererOf(pass)?.dependencies.versions.keys() ?? []) {
        const video = (signal as Partial<TextureSource>).images?.[0] as HTMLVideoElement | undefined;
        if (video?.localName === 'video' && Number.isFinite(video.duration) && video.seekable.length)
          videos.set(signal as TextureSource, video);
      }
  return videos;
}

/** Has the videos that were playing follow a recording's time instead of the wall clock. */
export class SteppedVideos {
  readonly #videos: Map<TextureSource, HTMLVideoElement>;
  readonly #starts = new Map<HTMLVideoElement, number>();
  readonly #playing: HTMLVideoElement[];

  /** Call while the scenes' clocks are as the page left them. */
  constructor(scenes: GlScene[]) {
    this.#videos = findVideos(scenes);
    // One that is hidden and would play by itself is paused only because its scene is not playing.
    for (const video of this.#videos.values())
      if (!video.paused || (video.autoplay && !video.getClientRects().length))
        this.#starts.set(video, video.currentTime);
    this.#playing = [...this.#starts.keys()].filter(({ paused }) => !paused);
    for (const video of this.#playing) video.pause();
  }

  /** Takes the seconds since the recording began. */
  async seek(elapsed: number): Promise<void> {
    const listening = new AbortController();
    await Promise.all(
      [...this.#starts].map(([video, start]) => {
        const time = start + elapsed * video.playbackRate + NUDGE_SECONDS;
        video.pause();
        video.currentTime = video.loop ? time % video.duration : time;
        return video.seeking && once(video, ['seeked', 'error', 'emptied'], listening.signal);
      }),
    );
    listening.abort();
    // The browser tells of a new frame only when it paints the page.
    for (const [source, video] of this.#videos) if (this.#starts.has(video)) source.version++;
  }

  release(): void {
    for (const [video, start] of this.#starts) {
      if (this.#playing.includes(video)) video.play().catch(() => {});
      else video.currentTime = start;
    }
  }
}
