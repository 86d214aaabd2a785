// Records a scene in the sandboxed frame. Each recording has a channel of its own, for its progress and its end.
import type { GlScene } from '../../../src/core/dom/gl-scene.js';

export interface VideoSettings {
  duration: number;
  width: number;
  fps: number;
  /** Whether the scene's clock is first set to 0. */
  rewind: boolean;
}

export interface VideoJob {
  settings: VideoSettings;
  signal: AbortSignal;
  /** Takes a share from 0 to 1. */
  onProgress(share: number): void;
}

/** Runs in the sandboxed frame, from its own text, so it can use nothing from outside itself. */
export function serveVideos(): void {
  addEventListener('message', async ({ source, data, ports: [port] }) => {
    if (source !== parent || data.type !== 'video') return;
    const { rewind, ...options }: VideoSettings = data.settings;
    const job = new AbortController();
    const { signal } = job;
    port.onmessage = (): void => job.abort();
    try {
      const scene = [...document.querySelectorAll<GlScene>('gl-scene')].find((each) => each.clientWidth);
      if (!scene) throw new Error('There is no <gl-scene> to record.');
      const report = (event: Event): void => {
        const { target, detail } = event as CustomEvent<{ loaded: number; total: number }>;
        // A model's download fires it too.
        if (target === scene) port.postMessage(detail.loaded / detail.total);
      };
      scene.addEventListener('gl-progress', report, { signal });
      if (rewind) scene.time = 0;
      port.postMessage(await scene.record({ ...options, signal }));
    } catch (error) {
      port.postMessage((error as Error).message);
    } finally {
      job.abort();
    }
  });
}

/** The frame runs other people's scripts, so what it sends is only ever taken as a video, a number or text. */
export function requestVideo(frame: Window, { settings, signal, onProgress }: VideoJob): Promise<Blob> {
  signal.throwIfAborted();
  const { port1, port2 } = new MessageChannel();
  frame.postMessage({ type: 'video', settings }, '*', [port2]);
  return new Promise<Blob>((resolve, reject) => {
    signal.addEventListener('abort', () => {
      port1.postMessage('abort');
      reject(signal.reason);
    });
    port1.onmessage = ({ data }): void => {
      if (typeof data === 'number') onProgress(data);
      else if (!(data instanceof Blob)) reject(new Error(String(data)));
      else resolve(data.slice(0, data.size, data.type === 'video/mp4' ? data.type : 'video/webm'));
    };
  }).finally(() => port1.close());
}
