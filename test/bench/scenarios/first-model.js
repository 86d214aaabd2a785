import { awaitWholeModel, modelViewerTag, productTags, SAME_PRODUCT } from '../kit/product.js';
import { versus } from '../kit/targets.js';

export default {
  title: 'Navigation to the first picture of a model',
  isPage: true,
  // model-viewer has no other setting.
  antialias: true,
  picture: SAME_PRODUCT,
  loads: () => 5,
  targets: [versus('mount', ['model-viewer'], 0.5)],
  programs: { 'model-viewer': `import '@google/model-viewer/dist/model-viewer.min.js';` },
  contenders: {
    'gl-elements': () => awaitWholeModel() + productTags(),
    'model-viewer': () =>
      `${awaitWholeModel()}<script type="module" src="/.cache/built/first-model-model-viewer.js"></script>${modelViewerTag()}`,
  },
};
