import fc from 'fast-check';
import '../../../src/entries/index.js';
import { mountScene, speckles, toUrl } from '../../support/index.js';
import { expectExported } from './support.js';

const number = (min, max) => fc.integer({ min: 20 * min, max: 20 * max }).map((steps) => steps / 20 + 0.003);
const vector = (min, max) =>
  fc.array(number(min, max), { minLength: 3, maxLength: 3 }).map((v) => v.join(' '));
const attributes = (model) =>
  fc.record(model, { requiredKeys: [] }).map((all) =>
    Object.entries(all)
      .map(([name, value]) => ` ${name}="${value}"`)
      .join(''),
  );

const PLACE = { position: vector(-0.5, 0.5), rotation: vector(-80, 80), scale: vector(0.4, 1.3) };
const LOOK = {
  color: fc.constantFrom('red', 'teal', '#fc08', 'white'),
  opacity: number(0.3, 0.9),
  'blend-func': fc.constantFrom('one one', 'src-alpha one-minus-src-alpha'),
  'depth-func': fc.constantFrom('less', 'always'),
};
const SHADER = `<script type="x-shader/x-fragment">uniform float time;
  void main() { gl_FragColor = vec4(fract(gl_FragCoord.xy / 17.0), 0.5 + 0.5 * sin(time), 1.0); }</script>`;
const KINDS = [
  ['triangle'],
  ['triangle colors="red, lime, blue"'],
  ['triangle', SHADER],
  ['box'],
  ['circle'],
  [`plane texture="${toUrl(speckles())}"`],
  ['mesh mode="triangle-strip" vertices="-0.6 0, -0.2 0.6, 0.1 -0.4, 0.7 0.3"'],
  ['line width="4" vertices="-0.7 -0.4, 0 0.5, 0.6 -0.3"'],
  ['points size="7" vertices="-0.4 0.1, 0.3 0.3, 0 -0.5"'],
];

const shape = fc
  .tuple(fc.constantFrom(...KINDS), attributes({ ...PLACE, ...LOOK }))
  .map(([[tag, inside = ''], more]) => `<gl-${tag}${more}>${inside}</gl-${tag.split(' ')[0]}>`);
const holding = (tag, more, child) =>
  fc
    .tuple(attributes({ ...PLACE, ...more }), fc.array(child, { minLength: 1, maxLength: 2 }))
    .map(([own, children]) => `<gl-${tag}${own}>${children.join('')}</gl-${tag}>`);
const nested = (child) =>
  fc.oneof(
    child,
    holding('group', { color: LOOK.color }, child),
    holding('rotator', { speed: number(-90, 90), axis: vector(0.1, 1) }, child),
  );
const view = fc.constantFrom(
  '',
  '<gl-camera position="0.5 1 3"></gl-camera>',
  '<gl-camera></gl-camera><gl-light></gl-light>',
);
const scenes = fc.tuple(
  view,
  fc.array(nested(nested(shape)), { minLength: 1, maxLength: 3 }),
  attributes({ 'clear-color': fc.constantFrom('navy', '#0408'), fit: fc.constantFrom('contain', 'cover') }),
);

describe('toWebGL of random scenes', () => {
  it('gives the scene’s pixels', async () => {
    const property = fc.asyncProperty(scenes, async ([camera, children, own]) => {
      const scene = await mountScene(camera + children.join(''), own);
      // A page keeps one order of drawing, so a scene that sorts by depth is compared while it is paused.
      scene.paused = /order of drawing is frozen/.test(await scene.toWebGL());
      await expectExported(scene, {
        times: scene.paused ? undefined : [0, 1.7],
        tolerance: 2,
        outliers: 8,
        blank: true,
      });
      scene.remove();
    });
    await fc.assert(property, { seed: 13, numRuns: 12, endOnFailure: true });
  });
});
