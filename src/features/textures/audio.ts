import { loadError } from '../../core/dom/fetch.js';
import type { Task } from '../../core/dom/task.js';
import type { Ticker } from '../../core/scene/scene-graph.js';
import type { TextureSource } from '../../core/scene/texture-source.js';
import { DataSource } from './data-texture.js';
import { GESTURES } from './video-playback.js';
import { isForeign } from './video.js';

const WIDTH = 512;
const SILENT_WAVE = 128;

let sharedContext: AudioContext | undefined;
/** An element can be connected only once, and stays connected. */
const analysers = new WeakMap<HTMLAudioElement, AnalyserNode>();

/** Shadertoy's layout, in the red channel: the spectrum in the bottom row, and the wave above it. */
export function soundTexture(
  levelAt: (x: number, row: number) => number,
  source = new DataSource(),
): DataSource {
  const values = (source.values = source.values.length ? source.values : new Uint8Array(8 * WIDTH).fill(255));
  let changed = false;
  for (let i = 0; i < 2 * WIDTH; i++) {
    const before = values[4 * i];
    values[4 * i] = levelAt(i % WIDTH, Math.floor(i / WIDTH));
    values[4 * i + 1] = values[4 * i + 2] = 0;
    changed ||= values[4 * i] !== before;
  }
  source.type = 'unsigned-byte';
  return changed ? source.set([], WIDTH, 2) : source;
}

/** Runs a step once the shared context runs. An element that was connected any sooner would fall silent. */
function whenRunning(task: Task<TextureSource>, step: (context: AudioContext) => void): void {
  const context = (sharedContext ??= new AudioContext());
  void context.resume().then(() => task.attempt(() => step(context)));
}

function analyse(node: AudioNode): AnalyserNode {
  const analyser = node.context.createAnalyser();
  node.connect(analyser);
  return analyser;
}

function connectElement(audio: HTMLAudioElement, context: AudioContext): AnalyserNode {
  if (analysers.has(audio)) return analysers.get(audio)!;
  try {
    const node = context.createMediaElementSource(audio);
    node.connect(context.destination);
    return analysers.set(audio, analyse(node)).get(audio)!;
  } catch (cause) {
    throw new Error(
      'the page has already connected this <audio> to Web Audio; give src an AnalyserNode instead',
      { cause },
    );
  }
}

/** Publishes a texture that follows a sound while the scene's clock moves. */
export function followAudio(
  input: HTMLAudioElement | MediaStream | AnalyserNode,
  task: Task<TextureSource>,
): void {
  const { graph, ownerDocument } = task.element.scene!;
  const rows = [new Uint8Array(WIDTH), new Uint8Array(WIDTH).fill(SILENT_WAVE)];
  const source = soundTexture((x, row) => rows[row][x]);
  let analyser: AnalyserNode | undefined;
  let plays = (): boolean => true;
  let frame: number | undefined;

  const tick: Ticker = (clock) => {
    const isStill = frame === (frame = clock.frame) && !clock.running;
    if (!analyser || isStill) return false;
    analyser.getByteFrequencyData(rows[0]);
    analyser.getByteTimeDomainData(rows[1]);
    // An analyser with fewer values than the texture has texels is stretched.
    const steps = [analyser.frequencyBinCount, analyser.fftSize].map((count) => Math.min(1, count / WIDTH));
    const { version } = source;
    soundTexture((x, row) => rows[row][Math.floor(x * steps[row])], source);
    // Once the sound has stopped, frames go on until the spectrum has died away.
    return (
      clock.running &&
      analyser.context.state === 'running' &&
      (plays() || source.version !== version || rows[0].some(Boolean))
    );
  };
  const use = (node: AnalyserNode): void => {
    if (!analyser) task.listen(node.context, 'statechange', () => graph.invalidate());
    analyser = node;
    graph.invalidate();
  };
  graph.tickers.add(tick);
  task.onStop(() => graph.tickers.delete(tick));
  // Browsers let a context start only after the visitor has done something.
  task.listen(ownerDocument, GESTURES, () => void sharedContext?.resume(), true);
  task.publish(source);

  if ('fftSize' in input) return use(input);
  if ('getTracks' in input) {
    plays = () => input.getAudioTracks().some(({ readyState }) => readyState === 'live');
    return whenRunning(task, (context) => {
      const node = context.createMediaStreamSource(input);
      task.onStop(() => node.disconnect());
      use(analyse(node));
    });
  }
  source.media = input;
  plays = () => !input.paused;
  const connect = (): void => {
    // Web Audio would silence it.
    if (isForeign(input))
      return task.fail(
        loadError(
          input.currentSrc,
          'sound from another origin needs the crossorigin attribute, and CORS on its server',
        ),
      );
    task.publish(source);
    whenRunning(task, (context) => use(connectElement(input, context)));
  };
  task.listen(input, 'playing', connect);
  if (!input.paused && input.readyState > input.HAVE_CURRENT_DATA) connect();
}
