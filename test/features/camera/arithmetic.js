// A pinhole camera in plain arithmetic, as an answer that shares no code with the library.
import { countPixels, expect } from '../../support/index.js';

export const minus = (a, b) => a.map((part, i) => part - b[i]);
const dot = (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0);
const cross = (a, b) =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const unit = (a) => a.map((part) => part / Math.hypot(...a));
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** Returns a function from a point to its pixel, from the top left. With `size`, there is no perspective. */
export function pinhole({
  eye = [0, 0, 3],
  target = [0, 0, 0],
  up = [0, 1, 0],
  fov = 45,
  size,
  width = 64,
  height = 64,
} = {}) {
  const ahead = unit(minus(target, eye));
  const right = unit(cross(ahead, up));
  const above = cross(right, ahead);
  return (point) => {
    const ray = minus(point, eye);
    const scale = height / (size ?? 2 * dot(ray, ahead) * Math.tan(radians(fov / 2)));
    return [width / 2 + dot(ray, right) * scale, height / 2 - dot(ray, above) * scale];
  };
}

/** Asserts that the picture's opaque pixels are those inside a triangle, but for any right on an edge. */
export function expectTriangle(picture, corners) {
  const depthInside = (x, y) => {
    const sides = corners.map((from, i) => {
      const [dx, dy] = unit(minus(corners[(i + 1) % 3], from));
      return dx * (y + 0.5 - from[1]) - dy * (x + 0.5 - from[0]);
    });
    return Math.max(Math.min(...sides), -Math.max(...sides));
  };
  const wrong = (pixel, x, y) => Math.abs(depthInside(x, y)) > 0.1 && pixel[3] > 0 !== depthInside(x, y) > 0;
  expect(countPixels(picture), 'covered pixels').to.be.above(20);
  expect(countPixels(picture, wrong), 'wrong pixels').to.equal(0);
}

export function expectNear(actual, expected, tolerance = 1e-6) {
  expect(actual, `${actual} against ${expected}`).to.have.length(expected.length);
  expected.forEach((part, i) =>
    expect(actual[i], `${actual} against ${expected}`).to.be.closeTo(part, tolerance),
  );
}

/** Markup for a square, one unit across. */
export const square = (attributes = '', children = '') =>
  `<gl-mesh ${attributes} mode="triangle-strip" vertices="-.5 .5, -.5 -.5, .5 .5, .5 -.5">${children}</gl-mesh>`;
