import { HALF_OF_VFX, hoverImages } from '../kit/hover-images.js';
import { atMost } from '../kit/targets.js';

export default {
  ...hoverImages(),
  title: '# images with a hover effect, at rest',
  targets: [atMost('draws', 0), HALF_OF_VFX],
};
