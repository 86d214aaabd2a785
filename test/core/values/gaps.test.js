import '../../../src/entries/index.js';
import { expect, expectError, expectSamePicture, mountScene, readPixels } from '../../support/index.js';

async function drawPoints(properties) {
  const scene = await mountScene('<gl-camera bounds="0 0 4 4"></gl-camera><gl-points size="8"></gl-points>');
  Object.assign(scene.lastChild, properties);
  return readPixels(scene);
}

describe('lists with something missing', () => {
  for (const [what, missing] of Object.entries({
    'an empty cell': ['3', ''],
    'a cell of spaces': [' ', '3'],
    'an empty line': [''],
    'no row': undefined,
    'a null row': null,
  })) {
    it(`draws the other vertices, each in its colour, around ${what}`, async () => {
      expectSamePicture(
        await drawPoints({ vertices: [['1', '1'], missing, ['2', '3']], colors: ['red', 'lime', 'blue'] }),
        await drawPoints({ vertices: '1 1, 2 3', colors: 'red, blue' }),
      );
    });
  }

  for (const colors of [
    ['red', undefined, 'blue'],
    ['red', '', 'blue'],
    [[1, 0, 0], null, [0, 0, 1]],
    [[1, 0, 0, 1], undefined, [0, 0, 1, 1]],
  ]) {
    it(`gives the default grey to the one that is missing of ${JSON.stringify(colors)}`, async () => {
      const vertices = '1 1, 2 3, 3 1';
      expectSamePicture(
        await drawPoints({ vertices, colors }),
        await drawPoints({ vertices, colors: 'red, gray, blue' }),
        { tolerance: 1 },
      );
    });
  }

  for (const [attributes, message] of [
    ['vertices="0 0, 1 0, 0 1" colors="red, blue"', 'colors: there are 2 colors for 3 vertices'],
    ['vertices="0 0 1 0 0 1" colors="red, blue"', 'colors: there are 2 colors for 3 vertices'],
    ['vertices="0 0, 1 0, 0 1" colors="1 0 0, 0 0 1"', 'colors: there are 2 colors for 3 vertices'],
    ['vertices="0 0, 1 0, 0 1" colors="red"', /colors: there is 1 color for 3 vertices.*set color/],
    ['vertices="0 0, 1 0, 0 1" uv="0 0"', 'uv: uv has 2 numbers'],
    ['vertices="0 0, 1 0, 0 1" indices="0 1 3"', 'indices: index 3 is past'],
  ]) {
    it(`blames the right attribute of ${attributes}, until it is mended`, async () => {
      const scene = await mountScene(`<gl-mesh ${attributes}></gl-mesh>`);
      expectError(message);
      scene.firstChild.removeAttribute(scene.firstChild.getAttributeNames()[1]);
      await scene.renderComplete;
      expect(scene.errors).to.eql([]);
    });
  }
});
