/* global THREE */
import { flatMaterial, triangleGeometry } from '../kit/three.js';
import { turningShapes } from '../kit/untuned.js';

const opacityOf = ({ z }) => 0.6 + 0.3 * z;
const glows = (i) => i % 50 === 0;

export default turningShapes({
  title: '# translucent triangles, every fiftieth additive',
  tag: (shape, i) => [
    'gl-triangle',
    `color="${shape.css}" opacity="${opacityOf(shape)}" blend="${glows(i) ? 'add' : 'normal'}"`,
  ],
  prepare() {
    const geometry = triangleGeometry();
    return (shape, i) => {
      const blending = glows(i) ? THREE.AdditiveBlending : THREE.NormalBlending;
      return [
        geometry,
        flatMaterial({ color: shape.css, transparent: true, opacity: opacityOf(shape), blending }),
      ];
    };
  },
});
