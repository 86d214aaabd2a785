import { attribute, GlMesh } from '../../src/entries/index.js';
import { expect, expectError, expectSamePicture, mountScene, readPixels } from '../support/index.js';
import { redShape } from '../lessons/lesson.js';

const corners = (sides, size = 0.8) =>
  Array.from({ length: sides }, (_, i) =>
    [Math.sin, Math.cos].map((wave) => size * wave((2 * Math.PI * i) / sides)),
  );

/** As docs/frameworks.md shows. Some of the library's own tags have a `size` too. */
class LitPolygon extends GlMesh {
  static properties = { sides: { type: Number }, size: { type: Number } };

  constructor() {
    super();
    Object.assign(this, { mode: 'triangle-fan', sides: 5, size: 0.8 });
  }

  willUpdate(changed) {
    if (changed.has('sides') || changed.has('size')) this.vertices = corners(this.sides, this.size);
  }
}

/** As the library's own tags are written. */
class OwnPolygon extends GlMesh {
  get defaults() {
    return { mode: 'triangle-fan', vertices: { values: corners(this.sides).flat(), group: 2 } };
  }
}

function parseSides(value) {
  if (!(value >= 3)) throw new Error('needs three sides');
  return Number(value);
}

attribute(parseSides, 5)(OwnPolygon.prototype, 'sides');
customElements.define('lit-polygon', LitPolygon);
customElements.define('own-polygon', OwnPolygon);

async function expectPolygon(scene, ...shape) {
  expectSamePicture(await readPixels(scene), await redShape(corners(...shape).flat(), 'TRIANGLE_FAN'));
}

describe('a tag that extends a shape', () => {
  for (const tag of ['lit-polygon', 'own-polygon']) {
    it(`draws as <${tag}>, and follows its own attribute and inherited ones`, async () => {
      const scene = await mountScene(`<${tag} color="red"></${tag}>`);
      const polygon = scene.firstElementChild;
      await expectPolygon(scene, 5);
      polygon.setAttribute('sides', '7');
      await expectPolygon(scene, 7);
      polygon.sides = 3;
      polygon.setAttribute('scale', '0.5');
      await expectPolygon(scene, 3, 0.4);
    });

    it(`is batched as <${tag}>`, async () => {
      const scene = await mountScene(`<${tag}></${tag}>`.repeat(20));
      expect(scene.stats.drawCalls).to.equal(1);
    });
  }

  it("converts an attribute in Lit's way, though another tag has one of that name", async () => {
    const scene = await mountScene('<lit-polygon sides="6" size="0.5" color="red"></lit-polygon>');
    expect(scene.firstElementChild).to.include({ sides: 6, size: 0.5 });
    await expectPolygon(scene, 6, 0.5);
  });

  it("raises gl-error with its parser's message, and draws the default", async () => {
    await expectPolygon(await mountScene('<own-polygon sides="2" color="red"></own-polygon>'), 5);
    expectError('<own-polygon>', 'sides', 'needs three sides');
  });
});
