import { afterTest, paintCanvas, readPixels, until } from '../../support/index.js';

const next = (video, type) =>
  new Promise((resolve, reject) => {
    video.addEventListener(type, resolve, { once: true });
    video.onerror = () => reject(new Error(`The video does not play: ${video.error.message}`));
  });

/** Opens a recording in the browser's own player. `frame(n)` gives a picture. */
export async function decode(blob, fps) {
  const video = Object.assign(document.createElement('video'), { muted: true, preload: 'auto' });
  video.src = URL.createObjectURL(blob);
  afterTest(() => video.removeAttribute('src'));
  let shown;
  const watchFrames = () =>
    video.requestVideoFrameCallback((_, { mediaTime }) => {
      shown = Math.floor(mediaTime * fps + 0.1);
      watchFrames();
    });
  watchFrames();
  await next(video, 'loadeddata');
  const { videoWidth: width, videoHeight: height, duration } = video;
  async function frame(number) {
    video.currentTime = (number + 0.5) / fps;
    await next(video, 'seeked');
    // On a busy machine the player says that it has seeked while it still shows the frame before.
    await until(() => video.readyState >= video.HAVE_CURRENT_DATA && shown === number, `frame ${number}`);
    return readPixels(paintCanvas(width, height, (context) => context.drawImage(video, 0, 0)));
  }
  return { width, height, duration, frame };
}
