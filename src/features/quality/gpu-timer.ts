// Times frames with fences, since few browsers offer WebGL's timer queries.
import type { Gl } from '../../core/gl/gpu.js';

const POLL_MILLISECONDS = 2;
/** Polls further apart than this were kept waiting by the page. */
const LATE_POLL_MILLISECONDS = 12;

/** When the GPU last finished a frame. It takes the page's frames in turn, so the next one began no sooner. */
let idleSince = 0;

/**
 * Resolves once the GPU has done all that it has been given, with the milliseconds that this last part took. It returns
 * undefined if the page was blocked meanwhile, which may be by a script, or by a browser that waits for the GPU in
 * order to paint. With `blocking` it waits for the GPU itself, and so can tell.
 */
export function timeGpu(gl: Gl, blocking?: boolean): Promise<number | undefined> {
  const start = performance.now();
  if (blocking) {
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return Promise.resolve((idleSince = performance.now()) - start);
  }
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  let polled = start;
  // Only time for which it was seen to be busy counts, so that a slow page is not taken for a slow GPU.
  let busyUntil = start;
  return new Promise((resolve) => {
    const poll = (): void => {
      const now = performance.now();
      // A lost context takes its fences with it, and may be back before the next poll.
      const exists = gl.isSync(fence);
      if (exists && gl.getSyncParameter(fence!, gl.SYNC_STATUS) === gl.UNSIGNALED) {
        // Firefox answers with what was true at the poll before.
        busyUntil = now - polled > LATE_POLL_MILLISECONDS ? polled : now;
        polled = now;
        return void setTimeout(poll, POLL_MILLISECONDS);
      }
      if (exists) gl.deleteSync(fence);
      const wasBlocked = busyUntil === start && now - start > LATE_POLL_MILLISECONDS;
      resolve(wasBlocked ? undefined : Math.max(0, busyUntil - Math.max(start, idleSince)));
      idleSince = Math.max(idleSince, busyUntil);
    };
    setTimeout(poll);
  });
}
