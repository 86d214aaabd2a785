import { HALF_OF_VFX, hoverImages } from '../kit/hover-images.js';

export default {
  ...hoverImages((time) => scrollTo(0, Math.round(550 - 550 * Math.cos(time * 3)))),
  title: '# images with a hover effect, while scrolling',
  targets: [HALF_OF_VFX],
};
