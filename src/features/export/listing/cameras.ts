// Writes a view's matrices as a tutorial would, where they are of the usual kinds.
import type { Origin } from '../trace/objects.js';
import type { Listing } from './listing.js';
import { isNear } from './motion.js';
import { rounded } from './text.js';
import { chain, stepsFor } from './transforms.js';

const list = (numbers: readonly number[]): string => `[${numbers.map(rounded).join(', ')}]`;

/** `canvasAspect` is the width of the canvas over its height. */
export function projectionCode(listing: Listing, matrix: readonly number[], canvasAspect: number): string {
  const [across, up, depth, offset] = [0, 5, 10, 14].map((index) => matrix[index]);
  const [near, far] = [-1, 1].map((side) => +(offset / (depth + side)).toPrecision(7));
  const plain = [across, 0, 0, 0, 0, up, 0, 0, 0, 0, depth, -1, 0, 0, offset, 0];
  if (!isNear(plain, matrix) || !(up > 0 && near > 0 && Number.isFinite(far)))
    return chain(undefined, stepsFor(matrix));
  const fieldOfView = rounded((Math.atan(1 / up) * 360) / Math.PI);
  const aspect = isNear([up / across], [canvasAspect])
    ? 'canvas.width / canvas.height'
    : rounded(up / across);
  listing.helpers.add('perspective');
  return `perspective(${fieldOfView}, ${aspect}, ${near}, ${far})`;
}

export function viewCode(listing: Listing, { view, position, focus }: Origin['view']): string {
  const steps = stepsFor(view);
  const world = new DOMMatrix(view).inverse().toFloat64Array();
  const [right, up, back] = [0, 4, 8].map((at) => [...world.slice(at, at + 3)]);
  const distance = Math.hypot(...position.map((part, axis) => part - focus[axis]));
  const isRigid = isNear(
    [right, up, back].map((axis) => Math.hypot(...axis)),
    [1, 1, 1],
  );
  const facesFocus = isNear(
    position.map((part, axis) => (part - focus[axis]) / distance),
    back,
    3,
  );
  if (steps[0]?.method !== 'multiply' || !isRigid || !facesFocus) return chain(undefined, steps);
  const isLevel = Math.abs(right[1]) < 1e-9 && up[1] > 1e-3;
  listing.helpers.add('lookAt');
  const target = focus.map((part) => (Math.abs(part) < 1e-12 * distance ? 0 : part));
  return `lookAt(${list(position)}, ${list(target)}, ${list(isLevel ? [0, 1, 0] : up)})`;
}
