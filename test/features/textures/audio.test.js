import '../../../src/entries/index.js';
import {
  afterTest,
  crossOrigin,
  expect,
  expectError,
  insert,
  mountScene,
  mouse,
  pixelAt,
  readPixels,
  serve,
  until,
} from '../../support/index.js';
import { watch } from '../../support/observe.js';
import { expectIdle, shader, toy } from '../shaders/helpers.js';

const HERTZ = 3000;

/** Shows the texture texel for texel in red, and `iChannelTime` in green. */
const mountTexture = (src = '') =>
  mountScene(
    shader(
      toy('texture(iChannel0, vec2(p.x / 512., floor(p.y))) + vec4(0, iChannelTime[0] > 0., 0, 0)'),
      '',
      `<gl-texture src="${src}"></gl-texture>`,
    ),
    'width="512" height="2"',
  );

async function rowsOf(scene) {
  const picture = await readPixels(scene);
  const row = (y) => Array.from({ length: 512 }, (_, x) => pixelAt(picture, x, y)[0]);
  return { spectrum: row(1), wave: row(0), hasTime: pixelAt(picture, 0, 0)[1] > 0 };
}

/** A second of a quiet sine wave. */
function wavFile(rate = 24_000) {
  const words = [
    0x46464952,
    36 + 2 * rate,
    0x45564157,
    0x20746d66,
    16,
    0x10001,
    rate,
    2 * rate,
    0x100002,
    0x61746164,
    2 * rate,
  ];
  const samples = Int16Array.from(
    { length: rate },
    (_, i) => 2048 * Math.sin((2 * Math.PI * HERTZ * i) / rate),
  );
  return new Blob([Uint32Array.from(words), samples], { type: 'audio/wav' });
}

/** Browsers play sound only after a click. */
const click = () => mouse.click(insert('<p>Click</p>').firstChild, 2, 2);

async function expectTone(scene, sampleRate) {
  const bin = (HERTZ / sampleRate) * 2048;
  let rows;
  await until(async () => {
    const { spectrum } = (rows = await rowsOf(scene));
    const peak = Math.max(...spectrum);
    return (
      peak > 180 &&
      Math.abs(spectrum.indexOf(peak) - bin) <= 1 &&
      spectrum[400] < 100 &&
      Math.max(...rows.wave) >= 133
    );
  }, 'a peak at the pitch of the tone');
  expect(Math.max(...rows.wave)).to.be.at.most(138);
  return rows;
}

async function runningContext() {
  await click();
  const context = new AudioContext();
  afterTest(() => context.close());
  await context.resume();
  return context;
}

describe('an audio texture', () => {
  it('holds what an AnalyserNode gives, stretched if that is fewer values', async () => {
    for (const fftSize of [2048, 256]) {
      const context = new OfflineAudioContext(1, 4096, 48_000);
      const tone = new OscillatorNode(context, { frequency: 700, type: 'sawtooth' });
      const analyser = new AnalyserNode(context, { fftSize, smoothingTimeConstant: 0 });
      tone.connect(analyser).connect(context.destination);
      tone.start();
      await context.startRendering();
      const scene = await mountTexture();
      scene.querySelector('gl-texture').src = analyser;
      const { spectrum, wave } = await rowsOf(scene);
      const expected = [new Uint8Array(fftSize / 2), new Uint8Array(fftSize)];
      analyser.getByteFrequencyData(expected[0]);
      analyser.getByteTimeDomainData(expected[1]);
      const fit = (values) =>
        spectrum.map((_, x) => values[values.length < 512 ? (x * values.length) >> 9 : x]);
      expect(Math.max(...spectrum)).to.be.above(200);
      expect([spectrum, wave]).to.eql(expected.map(fit));
      await expectIdle(scene);
    }
  });

  it('follows an <audio>, which is still heard, and costs nothing while that is paused', async () => {
    const audio = insert(`<audio id="song" loop src="${URL.createObjectURL(wavFile())}"></audio>`).firstChild;
    const links = [];
    afterTest(watch(AudioNode.prototype, 'connect', (from, [to]) => links.push({ from, to })));
    const scene = await mountTexture('#song');
    const { spectrum, wave } = await rowsOf(scene);
    expect([new Set(spectrum), new Set(wave)].map((set) => [...set])).to.eql([[0], [128]]);
    await expectIdle(scene);
    await click();
    await audio.play();
    await until(() => links.length);
    const { from, to } = links[0];
    expect(
      from.mediaElement === audio && to === from.context.destination,
      'the way to the speakers',
    ).to.equal(true);
    await expectTone(scene, from.context.sampleRate);
    await until(async () => (await rowsOf(scene)).hasTime);
    const second = await mountTexture('#song');
    await expectTone(second, from.context.sampleRate);
    second.remove();
    audio.pause();
    await expectIdle(scene);
    expect(Math.max(...(await rowsOf(scene)).spectrum)).to.equal(0);
  });

  it('follows a MediaStream that has only sound, and holds still in a paused scene', async () => {
    const context = await runningContext();
    const tone = new OscillatorNode(context, { frequency: HERTZ });
    // It is in one channel, since WebKitGTK lets a stream's two drift apart, and they would then cancel in part.
    const { stream } = tone
      .connect(new GainNode(context, { gain: 1 / 8 }))
      .connect(new ChannelMergerNode(context, { numberOfInputs: 2 }))
      .connect(context.createMediaStreamDestination());
    tone.start();
    const scene = await mountTexture();
    scene.querySelector('gl-texture').src = stream;
    await expectTone(scene, context.sampleRate);
    scene.paused = true;
    await expectIdle(scene);
  });

  it('leaves sound from another origin playing, with one error', async () => {
    const url = crossOrigin(await serve('tone.wav', wavFile(), { type: 'audio/wav' }));
    const audio = insert(`<audio id="song" loop src="${url}"></audio>`).firstChild;
    let connected = false;
    afterTest(watch(AudioContext.prototype, 'createMediaElementSource', () => (connected = true)));
    const scene = await mountTexture('#song');
    await click();
    await audio.play();
    await until(() => scene.errors.length);
    await scene.renderComplete;
    expectError('tone.wav', 'crossorigin');
    expect([connected, audio.paused]).to.eql([false, false]);
  });

  it('says what to do with the URL of a sound', async () => {
    await mountTexture('song.mp3');
    expectError('<audio controls>');
  });
});
