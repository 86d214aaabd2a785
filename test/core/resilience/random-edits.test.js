import fc from 'fast-check';
import '../../../src/entries/index.js';
import { create, pick } from '../scenes.js';
import {
  expect,
  expectSamePicture,
  frames,
  insert,
  mountScene,
  quadrants,
  readPixels,
  solid,
  takeConsole,
  toUrl,
} from '../../support/index.js';
import { loseScene } from './lose.js';

const PICTURES = [toUrl(quadrants()), toUrl(solid([0, 200, 200, 128])), toUrl(solid('orange'))];
const SHADERS = `
  <script id="tone" type="x-shader/x-fragment">uniform vec4 u_tone; void main() { gl_FragColor = vec4(u_tone.rgb, 1); }</script>
  <script id="sampled" type="x-shader/x-fragment">uniform sampler2D map; varying vec2 v_uv;
    void main() { gl_FragColor = texture2D(map, v_uv).bgra; }</script>
  <script id="sheared" type="x-shader/x-vertex">attribute vec4 a_Position; varying vec2 v_uv;
    void main() { v_uv = a_Position.xy; gl_Position = a_Position + vec4(a_Position.y * .4, 0, 0, 0); }</script>`;

const group = (name, count, child, attributes = '') =>
  `<gl-group class="${name}" ${attributes}>${Array.from({ length: count }, (_, i) => child(i, `scale=".2" position="${(i % 8) / 5 - 0.7} ${(i >> 3) / 4 - 0.5}"`)).join('')}</gl-group>`;

/** Each is one shape short of a count at which batching changes, and `grow` and `shrink` take it across. */
const CROWDS = [
  // 32 shapes share a draw call under an author's shader.
  group(
    'crowd',
    31,
    (i, place) => `<gl-triangle ${place} u_tone="hsl(${i * 9} 90% 50%)"></gl-triangle>`,
    'fragment-shader="#tone"',
  ),
  // A batch samples 8 textures.
  group(
    'crowd',
    8,
    (i, place) => `<gl-texture-quad ${place} src="${toUrl(solid([i * 30, 90, 200]))}"></gl-texture-quad>`,
  ),
  // Two large shapes are instanced.
  group('crowd', 1, (_, place) => `<gl-torus ${place}></gl-torus>`),
  // 16 faint shapes are drawn in half floats.
  group('crowd', 15, () => '<gl-triangle color="white" opacity=".05"></gl-triangle>'),
];

const NEW = [
  '<gl-triangle color="teal"></gl-triangle>',
  '<gl-triangle colors="red, lime, blue" position=".3 .1 .2"></gl-triangle>',
  `<gl-texture-quad src="${PICTURES[0]}" scale=".8"></gl-texture-quad>`,
  '<gl-mesh mode="line-loop" vertices="-.7 -.6, .6 -.7, .1 .8" color="white"></gl-mesh>',
  '<gl-sphere scale=".6" position="-.3 .2"></gl-sphere>',
  '<gl-box scale=".5" rotation="20 30 0"></gl-box>',
  '<gl-group scale=".8"><gl-triangle color="gold" position="-.4 -.3 -.1"></gl-triangle></gl-group>',
  '<gl-rotator speed="50"><gl-triangle color="pink" position=".4 -.3"></gl-triangle></gl-rotator>',
  ...CROWDS,
  // Up to 72 vertices are merged.
  '<gl-circle segments="35" color="plum" position=".4 .4"></gl-circle>',
  '<gl-triangle color="coral"><gl-animate class="fixed" attribute="position" values="-.4 0; .4 .2" duration=".7"></gl-animate></gl-triangle>',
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
  opacity: ['.4', '1', '.05'],
  blend: ['add', 'none', 'multiply'],
  cull: ['back', 'front'],
  'depth-test': ['', 'false'],
  usage: ['dynamic'],
  speed: ['0', '-80'],
  segments: ['35', '36'],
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
  grow(scene, a, b) {
    const last = pick(scene.querySelectorAll('.crowd'), a)?.lastElementChild;
    if (!last) return put(create(pick(CROWDS, b)), scene, a);
    const copy = last.cloneNode();
    copy.setAttribute('position', pick(ATTRIBUTES.position, b));
    if (copy.hasAttribute('src')) copy.setAttribute('src', pick(PICTURES, b));
    last.after(copy);
  },
  shrink: (scene, a) => pick(scene.querySelectorAll('.crowd'), a)?.firstElementChild?.remove(),
  draw: (scene) => (scene.paused ? scene.renderComplete : frames(2)),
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
  'grow',
  'grow',
  'shrink',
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

const speedsIn = (scene) => [...scene.querySelectorAll('gl-rotator')].map(({ speed }) => speed).join();

describe('random edits to a live scene', function () {
  this.timeout(300_000);

  for (const [clock, seed] of [
    ['stopped', 2027],
    ['running', 2028],
  ]) {
    it(`leave the picture and the picks that the same markup gives afresh, on a ${clock} clock`, async () => {
      insert(SHADERS);
      const rounds = fc.array(fc.array(edit, { minLength: 8, maxLength: 16 }), {
        minLength: 3,
        maxLength: 3,
      });
      const property = fc.asyncProperty(
        rounds,
        fc.nat(5),
        fc.noBias(number),
        async (batches, lossAt, crowd) => {
          const live = await mountScene(START + pick(CROWDS, crowd), ATTRIBUTES_OF_SCENE);
          // In a shadow root, so that each scene finds its own #inner.
          const apart = insert('').attachShadow({ mode: 'open' });
          try {
            for (const [index, batch] of batches.entries()) {
              if (index === lossAt) await EDITS.lose(live);
              live.paused = clock === 'stopped';
              let changesSpeed = false;
              for (const [kind, ...numbers] of batch) {
                const before = speedsIn(live);
                const done = EDITS[targetsIn(live).length ? kind : 'insert'](live, ...numbers);
                changesSpeed ||= kind.endsWith('set') && speedsIn(live) !== before;
                if (done) await done;
              }
              live.paused = true;
              // A rotator makes up for changes of speed, until the time is set.
              if (changesSpeed) live.time = 1;
              const picture = await readPixels(live);
              apart.innerHTML = SHADERS + live.outerHTML;
              const fresh = Object.assign(apart.lastElementChild, { time: live.time });
              expectSamePicture(picture, await readPixels(fresh), { blank: true });
              expect(picksIn(live)).to.eql(picksIn(fresh));
            }
          } finally {
            live.remove();
            apart.replaceChildren();
            // Edits may leave a sampler with nothing to read, and set attributes on tags that have no use for them.
            for (const text of takeConsole('warn'))
              if (!/nothing sets the sampler|did you mean/i.test(text)) console.warn(text);
          }
        },
      );
      await fc.assert(property, { seed, numRuns: 20, endOnFailure: true });
    });
  }
});
