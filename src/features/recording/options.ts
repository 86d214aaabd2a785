import type { GlScene } from '../../core/dom/gl-scene.js';
import type { RecordOptions } from '../../core/dom/hooks.js';
import { parseColor, type Color } from '../../core/values/color.js';
import { keyword, numberIn, parseDuration, parseText } from '../../core/values/scalars.js';
import { cssSizeOf, ownPixelRatio } from '../capture/draw-at.js';
import { optionReader } from '../capture/options.js';

/** The whole file is kept in memory. */
const MAX_SECONDS = 600;
const MAX_FPS = 240;
const MAX_SIDE = 8192;

export type Container = 'mp4' | 'webm';

export interface VideoSettings {
  frames: number;
  fps: number;
  width: number;
  height: number;
  /** In the order of preference. */
  containers: Container[];
  bitrate: number | undefined;
  background: Color | undefined;
}

/** Also takes a MIME type, as `MediaRecorder` does, and a file's ending. */
const parseContainer = (value: unknown): Container =>
  keyword('mp4', 'webm')(parseText(value).replace(/^\s*(video\/|\.)|;.*/gi, ''));

/** Encoders store colour for blocks of two pixels by two. */
const even = (side: number): number => 2 * Math.max(1, Math.round(side) >> 1);

/** Throws an error that names the option at fault. */
export function readOptions(scene: GlScene, options: RecordOptions): VideoSettings {
  if (Object(options) !== options) throw new TypeError('record takes an object, such as { duration: 5 }');
  const read = optionReader('record', options);
  const duration = read('duration', (value) => numberIn(0.001, MAX_SECONDS)(parseDuration(value))) ?? 5;
  const fps = read('fps', numberIn(1, MAX_FPS)) ?? 60;
  const [across, down] = cssSizeOf(scene);
  const width = even(read('width', numberIn(2, MAX_SIDE)) ?? across * ownPixelRatio(scene));
  const container = read('type', parseContainer);
  return {
    frames: Math.max(1, Math.round(duration * fps)),
    fps,
    width,
    height: even((width * down) / across),
    containers: container ? [container] : ['mp4', 'webm'],
    bitrate: read('bitrate', numberIn(1000, 1e9)),
    background: read('background', parseColor),
  };
}
