import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  type VideoCodec,
} from 'mediabunny';
import type { Container, VideoSettings } from './options.js';
import { BT709, toI420 } from './yuv.js';

/** An MP4 is wanted because it plays everywhere, which only holds with H.264. */
const CODECS: Record<Container, VideoCodec[]> = { mp4: ['avc'], webm: ['vp9', 'av1'] };

export interface Encoder {
  /** Takes what the canvas shows now. Resolves when there is room for more. */
  add(frame: number): Promise<void>;
  finish(): Promise<Blob>;
  cancel(): Promise<void>;
}

/** Starts a file in the first container that the browser has a codec for. */
export async function openEncoder(canvas: OffscreenCanvas, settings: VideoSettings): Promise<Encoder> {
  const { width, height, fps, containers, bitrate } = settings;
  if (!globalThis.VideoEncoder)
    throw new Error('record needs WebCodecs, which browsers give only to pages on HTTPS or localhost');
  // WebKitGTK before 2.52 crashes if an encoder is the first thing to use its media back end.
  document.createElement('video').canPlayType('video/mp4');
  const quality = new Quality(bitrate ? { bitrate: Math.round(bitrate) } : 'very-high');
  for (const container of containers) {
    const codec = await getFirstEncodableVideoCodec(CODECS[container], {
      width,
      height,
      quality,
      frameRate: fps,
    });
    if (!codec) continue;
    const format = container === 'mp4' ? new Mp4OutputFormat() : new WebMOutputFormat();
    const output = new Output({ format, target: new BufferTarget() });
    const source = new VideoSampleSource({ codec, quality });
    output.addVideoTrack(source, { frameRate: fps });
    await output.start();
    const reader = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    return {
      add(frame) {
        reader.drawImage(canvas, 0, 0);
        const sample = new VideoSample(toI420(reader.getImageData(0, 0, width, height)), {
          format: 'I420',
          colorSpace: BT709,
          codedWidth: width,
          codedHeight: height,
          timestamp: frame / fps,
          duration: 1 / fps,
        });
        return source.add(sample).finally(() => sample.close());
      },
      async finish() {
        await output.finalize();
        return new Blob([output.target.buffer!], { type: format.mimeType });
      },
      cancel: () => output.cancel(),
    };
  }
  throw new Error(
    `this browser cannot encode ${containers.join(' or ')} at ${width}×${height}; try another type or width`,
  );
}
