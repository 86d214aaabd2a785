import { hasBeenNear, whenNear } from '../../core/dom/scene/near.js';
import type { Task } from '../../core/dom/task.js';
import type { TextureSource } from '../../core/scene/texture-source.js';

/** The events from which a browser that refuses autoplay lets a video start. */
export const GESTURES = 'click pointerup touchend keydown';

/** Plays a video that only feeds textures while any of their scenes plays. One that the page shows is left alone. */
export class Playback {
  static readonly #all = new WeakMap<HTMLVideoElement, Playback>();

  readonly #video: HTMLVideoElement;
  readonly #tasks = new Set<Task<TextureSource>>();
  /** Whether it is paused only because no scene plays, and not by the page. */
  #held = false;
  #started = false;
  #refused = false;
  #presented = false;

  private constructor(video: HTMLVideoElement) {
    this.#video = video;
  }

  /** Has a video follow a task's scene, too, for as long as the task lasts. */
  static join(video: HTMLVideoElement, task: Task<TextureSource>): Playback {
    if (!this.#all.has(video)) this.#all.set(video, new Playback(video));
    const playback = this.#all.get(video)!;
    playback.#join(task);
    return playback;
  }

  /** Call for each frame of the video. */
  noteFrame(): void {
    if (this.#presented) return;
    this.#presented = true;
    this.#update();
  }

  #join(task: Task<TextureSource>): void {
    const video = this.#video;
    const { loop, ownerDocument } = task.element.scene!;
    const update = (): void => this.#update();
    this.#held ||= video.autoplay && video.paused && !video.played.length;
    this.#tasks.add(task);
    task.onStop(() => this.#tasks.delete(task) && this.#tasks.size && update());
    task.listen(loop, 'activity', update);
    // A seek takes its frame away for a while.
    task.listen(video, 'loadeddata seeked suspend', update);
    // WebKit may start a stream again that was paused at its first frame.
    task.listen(video, 'playing', () => video.srcObject && update());
    task.listen(ownerDocument, GESTURES, () => this.#refused && update(), true);
    // A new source pauses it, and browsers do not autoplay a video that is hidden.
    task.listen(video, 'emptied loadstart', () => {
      this.#held = video.autoplay && video.paused;
      this.#presented = false;
      update();
    });
    whenNear(task, () => {
      if (video.preload !== 'auto') video.preload = 'auto';
      update();
    });
    update();
  }

  #update(): void {
    const video = this.#video;
    if (video.getClientRects().length) return;
    // A stream has no picture until it has played, so it plays for one frame even in a scene that stands still.
    const plays =
      (!!video.srcObject && !this.#presented) ||
      [...this.#tasks].some(({ element: { scene } }) => scene!.loop.playing && hasBeenNear(scene!));
    if (plays && this.#held) this.#play();
    else if (video.paused) {
      // This keeps `autoplay` from starting it. WebKit may miss a pause that comes just after that start.
      if (this.#held) video.pause();
      this.#seekFirstFrame();
    } else if (!plays && video.readyState >= video.HAVE_CURRENT_DATA) {
      this.#held = true;
      video.pause();
    }
  }

  #play(): void {
    const video = this.#video;
    if (!this.#started && !video.played.length) video.muted = video.playsInline = true;
    this.#started = true;
    this.#held = this.#refused = false;
    video.play().catch(({ name }: DOMException) => {
      // Otherwise the video failed, which is reported elsewhere, or was paused first.
      if (name !== 'NotAllowedError') return;
      this.#held = this.#refused = true;
      this.#seekFirstFrame();
    });
  }

  /** iOS stops loading a paused video at its metadata, whatever `preload` says, unless it is made to seek. */
  #seekFirstFrame(): void {
    const video = this.#video;
    const stopped = video.readyState === video.HAVE_METADATA && video.networkState === video.NETWORK_IDLE;
    if (stopped && !video.seeking) video.currentTime ||= 0.001;
  }
}
