/* global THREE */
import { flatMaterial, triangleGeometry } from '../kit/three.js';
import { turningShapes } from '../kit/untuned.js';

const HEXAGON = '0.5 0, 0.25 0.433, -0.25 0.433, -0.5 0, -0.25 -0.433, 0.25 -0.433';
const TAGS = [
  ['gl-triangle', ''],
  ['gl-plane', ''],
  ['gl-mesh', `mode="triangle-fan" vertices="${HEXAGON}"`],
  ['gl-circle', 'segments="32"'],
];

export default turningShapes({
  title: '# triangles, squares, hexagons and circles, interleaved',
  tag: ({ css }, i) => [TAGS[i % 4][0], `${TAGS[i % 4][1]} color="${css}"`],
  prepare() {
    const circle = (segments) => new THREE.CircleGeometry(0.5, segments);
    const geometries = [triangleGeometry(), new THREE.PlaneGeometry(), circle(6), circle(32)];
    return ({ css }, i) => [geometries[i % 4], flatMaterial({ color: css })];
  },
});
