import fc from 'fast-check';
import '../../src/index.js';
import { create, pick } from '../core/scenes.js';
import {
  expect,
  expectSamePicture,
  insert,
  mountScene,
  quadrants,
  readPixels,
  solid,
  takeConsole,
  toUrl,
} from '../support/index.js';
import { loseScene } from './lose.js';

const PICTURES = [toUrl(quadrants()), toUrl(solid([0, 200, 200, 128])), toUrl(solid('orange'))];
const SHADERS = `
  <script id="tone" type="x-shader/x-fragment">uniform vec4 u_tone; void main() { gl_FragColor = vec4(u_tone.rgb, 1); }</script>
  <script id="sampled" type="x-shader/x-fragment">uniform sampler2D map; varying vec2 v_uv;
    void main() { gl_FragColor = texture2D(map, v_uv).bgra; }</script>
  <script id="sheared" type="x-shader/x-vertex">attribute vec4 a_Position; varying vec2 v_uv;
    void main() { v_uv = a_Position.xy; gl_Position = a_Position + vec4(a_Position.y * .4, 0, 0, 0); }</script>`;

const NEW = [
  '<gl-triangle color="teal"></gl-triangle>',
  '<gl-triangle colors="red, lime, blue" position=".3 .1 .2"></gl-triangle>',
  `<gl-texture-quad src="${PICTURES[0]}" scale=".8"></gl-texture-quad>`,
  '<gl-mesh mode="line-loop" vertices="-.7 -.6, .6 -.7, .1 .8" color="white"></gl-mesh>',
  '<gl-sphere scale=".6" position="-.3 .2"></gl-sphere>',
  '<gl-box scale=".5" rotation="20 30 0"></gl-box>',
  '<gl-group scale=".8"><gl-triangle color="gold" position="-.4 -.3 -.1"></gl-triangle></gl-group>',
  '<gl-rotator speed="50"><gl-triangle color="pink" position=".4 -.3"></gl-triangle></gl-rotator>',
  // Enough to be batched under the author's shader.
  `<gl-group fragment-shader="#tone">${Array.from({ length: 40 }, (_, i) => `<gl-triangle scale=".2" position="${(i % 8) / 5 - 0.7} ${(i >> 3) / 4 - 0.5}" u_tone="hsl(${i * 9} 90% 50%)"></gl-triangle>`).join('')}</gl-group>`,
  '<gl-points vertices="-.7 -.6, .6 -.7, .1 .8" size="7" color="cyan"></gl-points>',
  '<gl-line vertices="-.7 .6, .6 .7, .1 -.8" width="4" color="orange"></gl-line>',
  '<gl-path d="M0 .9 L.5 -.7 L-.8 .3 H.8 Z" color="gold" stroke="#530"></gl-path>',
  // In the pass, this one makes it float.
  '<gl-shader>void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, .5, 1); }</gl-shader>',
  '<div></div>',
  '<gl-uniform name="u_tone" value="violet"></gl-uniform>',
  `<gl-texture src="${PICTURES[1]}"></gl-texture>`,
  '<gl-camera position=".5 .4 2.5"></gl-camera>',
  '<gl-light position="1 2 3" color="orange"></gl-light>',
  '<gl-light position="-1 1 3" shadow shadow-size="64"></gl-light>',
];

const ATTRIBUTES = {
  position: ['.4 .3', '-.5 .1 .3', '0 -.4 -.3'],
  rotation: ['35', '10 50 200'],
  scale: ['.5', '1.4 -.7'],
  transform: ['translate(.2 0) rotate(20)'],
  hidden: [''],
  color: ['red', '0 0 1 .5', 'lime'],
  opacity: ['.4', '1'],
  blend: ['add', 'none', 'multiply'],
  cull: ['back', 'front'],
  'depth-test': ['', 'false'],
  usage: ['dynamic'],
  speed: ['0', '-80'],
  u_tone: ['yellow', 'navy'],
  texture: PICTURES,
  'fragment-shader': ['#tone', '#sampled'],
  'vertex-shader': ['#sheared'],
};
const SETTINGS = Object.entries(ATTRIBUTES).flatMap(([name, values]) => values.map((value) => [name, value]));

/** The edits stay outside the pass element and the quad that shows it, so that no reference breaks. */
const parentsIn = (scene) => [scene, scene.querySelector('gl-pass'), ...targetsIn(scene)];
const targetsIn = (scene) => [...scene.querySelectorAll(':not(gl-pass, .fixed)')];

function put(element, parent, place) {
  if (!element.contains(parent)) parent.insertBefore(element, pick([...parent.children, null], place));
}

const EDITS = {
  insert: (scene, a, b, c) =>
    put(create(pick(NEW, a)), pick(parentsIn(scene).slice(0, c % 2 ? 2 : 99), b), c),
  move: (scene, a, b, c) => put(pick(targetsIn(scene), a), pick(parentsIn(scene), b), c),
  reverse: (scene, a) =>
    pick(parentsIn(scene), a).append(...[...pick(parentsIn(scene), a).children].reverse()),
  remove: (scene, a) => pick(targetsIn(scene), a).remove(),
  set: (scene, a, b) => pick(targetsIn(scene), a).setAttribute(...pick(SETTINGS, b)),
  unset(scene, a, b) {
    const target = pick(targetsIn(scene), a);
    const names = target.getAttributeNames().filter((name) => name in ATTRIBUTES);
    if (names.length) target.removeAttribute(pick(names, b));
  },
  draw: (scene) => scene.renderComplete,
  async lose(scene) {
    await scene.renderComplete;
    (await loseScene(scene))();
  },
};

const KINDS = [
  'insert',
  'insert',
  'move',
  'reverse',
  'remove',
  'set',
  'set',
  'set',
  'set',
  'unset',
  'draw',
  'draw',
];
const number = fc.integer({ min: 0, max: 9999 });
const edit = fc.tuple(fc.constantFrom(...KINDS), fc.noBias(number), fc.noBias(number), fc.noBias(number));
const START = `<gl-pass id="inner" clear-color="#234">${NEW[0]}</gl-pass>
  <gl-texture-quad class="fixed" src="#inner" position="-.5 .5"></gl-texture-quad>${NEW[1] + NEW[2] + NEW[6] + NEW[7]}`;
const ATTRIBUTES_OF_SCENE = 'paused time="1" clear-color="#111"';

/** Which tags are found at a few places, most of them on the quad that shows the pass. */
const picksIn = (scene) =>
  [
    [16, 16],
    [12, 22],
    [22, 10],
    [36, 36],
  ].map((place) => [...scene.querySelectorAll('*')].indexOf(scene.pick(...place)?.element));

describe('random edits to a live scene', function () {
  this.timeout(300_000);

  it('leave the picture and the picks that the same markup gives afresh', async () => {
    insert(SHADERS);
    const rounds = fc.array(fc.array(edit, { minLength: 8, maxLength: 16 }), { minLength: 3, maxLength: 3 });
    const property = fc.asyncProperty(rounds, fc.nat(5), async (batches, lossAt) => {
      const live = await mountScene(START, ATTRIBUTES_OF_SCENE);
      // In a shadow root, so that each scene finds its own #inner.
      const apart = insert('').attachShadow({ mode: 'open' });
      try {
        for (const [index, batch] of batches.entries()) {
          if (index === lossAt) await EDITS.lose(live);
          for (const [kind, ...numbers] of batch) {
            const done = EDITS[targetsIn(live).length ? kind : 'insert'](live, ...numbers);
            if (done) await done;
          }
          // A rotator makes up for changes of speed, until the time is set.
          if (batch.some(([kind]) => kind.endsWith('set')) && live.querySelector('gl-rotator')) live.time = 1;
          const picture = await readPixels(live);
          apart.innerHTML = SHADERS + live.outerHTML;
          expectSamePicture(picture, await readPixels(apart.lastElementChild), { blank: true });
          expect(picksIn(live)).to.eql(picksIn(apart.lastElementChild));
        }
      } finally {
        live.remove();
        apart.replaceChildren();
        // Edits may leave a sampler with nothing to read.
        for (const text of takeConsole('warn'))
          if (!text.includes('nothing sets the sampler')) console.warn(text);
      }
    });
    await fc.assert(property, { seed: 2027, numRuns: 30, endOnFailure: true });
  });
});
