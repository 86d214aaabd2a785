import { explainFailure, loadError } from '../../loaders/fetch.js';
import { Picture } from '../../scene/picture.js';
import type { Task } from '../base/task.js';
import { watchNode } from './mutations.js';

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
  task: Task<Picture>,
  source: TexImageSource,
): (width: number, height: number) => void {
  const picture = new Picture();
  picture.topFirst = true;
  return (width, height) => {
    const resized = width !== picture.width || height !== picture.height || !picture.version;
    picture.set([source], width, height);
    if (resized) task.publish(width && height ? picture : null);
    task.element.scene?.stage.invalidate();
  };
}

/** A video that only feeds a scene plays only while that scene does. One that the page shows is left alone. */
function playWithScene(video: HTMLVideoElement, task: Task<Picture>): void {
  const { loop } = task.element.scene!;
  let held = video.autoplay && video.paused && !video.played.length;
  // A stream has no picture until it has played, so it plays for one frame even in a scene that stands still.
  let presented = false;
  const follow = (): void => {
    const plays = loop.playing || (!!video.srcObject && !presented);
    if (video.getClientRects().length) return;
    if (plays && held) {
      held = false;
      if (!video.played.length) video.muted = video.playsInline = true;
      // It is refused if the video fails or is paused first; the one is reported elsewhere, the other is fine.
      video.play().catch(() => {});
    } else if (!plays && !video.paused && video.readyState >= video.HAVE_CURRENT_DATA) {
      held = true;
      video.pause();
    }
  };
  onEachVideoFrame(task, video, () => {
    if (presented) return;
    presented = true;
    follow();
  });
  task.listen(loop, 'activity', follow);
  task.listen(video, 'loadeddata', follow);
  follow();
}

export function followVideo(video: HTMLVideoElement, task: Task<Picture>): void {
  const change = livePicture(task, video);
  const update = (): void => {
    if (video.readyState >= video.HAVE_CURRENT_DATA) change(video.videoWidth, video.videoHeight);
  };
  const fail = (): void => task.load(explainFailure(video.currentSrc || video.src, 'a video'), () => {});
  const check = (): void => {
    const url = video.currentSrc;
    if (/^http/.test(url) && !video.crossOrigin && new URL(url).origin !== origin) {
      throw loadError(
        url,
        'a video from another origin needs the crossorigin attribute, and CORS on its server',
      );
    }
    update();
  };
  onEachVideoFrame(task, video, update);
  task.listen(video, 'loadeddata', () => task.attempt(check));
  task.listen(video, 'loadeddata', () => task.element.fire('gl-load'));
  task.listen(video, 'error', fail);
  // Neither a video that has been emptied nor one that is not preloaded may hold back `renderComplete`.
  task.listen(video, 'abort', () => video.src || video.srcObject || task.publish(null));
  if (video.preload !== 'auto') video.preload = 'auto';
  playWithScene(video, task);
  if (video.error) fail();
  else if (video.readyState >= video.HAVE_CURRENT_DATA) check();
  else if (video.src || video.srcObject) task.wait();
}

/** A canvas has no event for being drawn on, but a stream captured from it has a frame each time. */
export function followCanvas(canvas: HTMLCanvasElement, task: Task<Picture>): void {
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
