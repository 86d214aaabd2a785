import { explainFailure, loadError } from '../../core/dom/fetch.js';
import type { Task } from '../../core/dom/task.js';
import { watchNode } from '../../core/dom/watch-node.js';
import { TextureSource } from '../../core/scene/texture-source.js';
import { Playback } from './video-playback.js';

const FIRST_FRAME_MILLISECONDS = 500;

/** A video that is in no page, and plays for as long as a task lasts. */
export function ownVideo<T>(task: Task<T>, source: string | MediaStream): HTMLVideoElement {
  const video = document.createElement('video');
  video.muted = video.playsInline = video.loop = video.autoplay = true;
  video.crossOrigin = 'anonymous';
  if (typeof source === 'string') video.src = source;
  else video.srcObject = source;
  task.onStop(() => {
    video.removeAttribute('src');
    video.srcObject = null;
  });
  return video;
}

function onEachVideoFrame<T>(task: Task<T>, video: HTMLVideoElement, listener: () => void): void {
  let request = 0;
  const wait = (): void => {
    request = video.requestVideoFrameCallback(() => {
      wait();
      listener();
    });
  };
  wait();
  task.onStop(() => video.cancelVideoFrameCallback(request));
}

/** Returns a function that marks the picture as changed. It is published anew only when its size changes. */
export function livePicture(
  task: Task<TextureSource>,
  source: TexImageSource,
): (width: number, height: number) => void {
  const picture = new TextureSource();
  picture.topFirst = true;
  return (width, height) => {
    const resized = width !== picture.width || height !== picture.height || !picture.version;
    picture.set([source], width, height);
    if (resized) task.publish(width && height ? picture : null);
    task.element.scene?.graph.invalidate();
  };
}

/** Whether the browser keeps what an element plays from the page. */
export const isForeign = ({ currentSrc, crossOrigin }: HTMLMediaElement): boolean =>
  /^http/.test(currentSrc) && !crossOrigin && new URL(currentSrc).origin !== origin;

const lastSourceOf = (video: HTMLVideoElement): HTMLSourceElement | undefined =>
  video.hasAttribute('src') ? undefined : [...video.querySelectorAll('source')].at(-1);

const hasSource = (video: HTMLVideoElement): boolean =>
  !!(video.src || video.srcObject || lastSourceOf(video));

/** A video that has run out of `<source>` children has no `error`. */
const hasFailed = (video: HTMLVideoElement): boolean =>
  !!video.error || (video.networkState === video.NETWORK_NO_SOURCE && !!lastSourceOf(video));

/** WebKit may give black for a video that has loaded but has presented no frame. In a hidden tab it never will. */
function awaitPresentation(video: HTMLVideoElement, task: Task<TextureSource>): void {
  const endWait = task.countAsLoading();
  video.requestVideoFrameCallback(endWait);
  setTimeout(endWait, FIRST_FRAME_MILLISECONDS);
}

/** Follows one file or stream of a video. */
function followResource(video: HTMLVideoElement, task: Task<TextureSource>): void {
  const change = livePicture(task, video);
  const hasFrame = (): boolean => video.readyState >= video.HAVE_CURRENT_DATA;
  const update = (): void => {
    if (hasFrame() && !isForeign(video)) change(video.videoWidth, video.videoHeight);
  };
  const begin = (): void => {
    const cause = 'a video from another origin needs the crossorigin attribute, and CORS on its server';
    if (isForeign(video)) task.fail(loadError(video.currentSrc, cause));
    else update();
  };
  const explain = (): void => {
    if (task.stopped || !hasFailed(video)) return;
    const url = lastSourceOf(video)?.src || video.currentSrc || video.src;
    task.load(
      explainFailure(url, 'a video'),
      () => {},
      // Another <source> may have been added meanwhile.
      (error) => hasFailed(video) && task.fail(error),
    );
  };
  // In a later task, since a video also has no source just before it tries its first, and between two.
  const check = (): void => void setTimeout(explain);
  let presented = false;
  onEachVideoFrame(task, video, () => {
    presented = true;
    update();
  });
  task.listen(video, 'loadeddata', () => {
    if (!presented) awaitPresentation(video, task);
    begin();
    task.element.fire('gl-load');
  });
  // While it seeks, a video may have no frame to give.
  task.listen(video, 'seeked', begin);
  task.listen(video, 'seeking waiting seeked error', () =>
    task.branch((seek) => video.paused && video.seeking && !hasFrame() && !video.error && seek.wait()),
  );
  // Capturing, to hear the errors of <source> children.
  task.listen(video, 'error', check, true);
  if (hasFrame() && !video.error) return begin();
  if (hasSource(video)) task.wait();
  if (hasFailed(video)) check();
}

export function followVideo(video: HTMLVideoElement, task: Task<TextureSource>): void {
  const start = (): void => task.branch((branch) => followResource(video, branch));
  const playback = Playback.join(video, task);
  onEachVideoFrame(task, video, () => playback.noteFrame());
  task.listen(video, 'emptied loadstart', () => {
    start();
    if (!hasSource(video)) task.publish(null);
  });
  // Those events come too late for someone who sets a source and then awaits the scene.
  task.listen(task.element.scene!.loop, 'asked', () => !video.readyState && !hasFailed(video) && start());
  start();
}

/** A canvas has no event for being drawn on, but a stream captured from it has a frame each time. */
export function followCanvas(canvas: HTMLCanvasElement, task: Task<TextureSource>): void {
  const change = livePicture(task, canvas);
  const update = (): void => change(canvas.width, canvas.height);
  update();
  watchNode(task, canvas, update);
  task.listen(task.element.scene!.loop, 'asked', update);
  const capture = (): void => {
    const stream = canvas.captureStream();
    const video = ownVideo(task, stream);
    task.onStop(() => stream.getTracks()[0].stop());
    onEachVideoFrame(task, video, update);
    video.play().catch(() => {});
  };
  // A video holds back the page's load event until its first frame, which a finished canvas never sends.
  if (document.readyState === 'complete') return capture();
  task.listen(window, 'load', () =>
    task.attempt(() => {
      update();
      capture();
    }),
  );
}
