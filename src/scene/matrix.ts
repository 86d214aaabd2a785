import { mat4 } from 'gl-matrix';
import type { Vec3 } from './types.js';

/** Column-major doubles, so that data far from the origin keeps its precision until it is uploaded. */
export type Matrix = number[];

export const RADIANS_PER_DEGREE = Math.PI / 180;

// Born with fractions, so that engines store this and every copy of it as unboxed doubles.
export const IDENTITY = /* @__PURE__ */ mat4.identity(Array.from({ length: 16 }, () => 0.5)) as Matrix;

export const newMatrix = (): Matrix => IDENTITY.slice();

/** Writes scaling, then rotation about x, y and z, and leaves the translation as it is. */
export function setRotationAndScale(out: Matrix, degrees: Readonly<Vec3>, scale: Readonly<Vec3>): void {
  const x = degrees[0] * RADIANS_PER_DEGREE;
  const y = degrees[1] * RADIANS_PER_DEGREE;
  const z = degrees[2] * RADIANS_PER_DEGREE;
  const sinX = x && Math.sin(x);
  const cosX = x ? Math.cos(x) : 1;
  const sinY = y && Math.sin(y);
  const cosY = y ? Math.cos(y) : 1;
  const sinZ = Math.sin(z);
  const cosZ = Math.cos(z);
  out[0] = cosY * cosZ * scale[0];
  out[1] = cosY * sinZ * scale[0];
  out[2] = -sinY * scale[0];
  out[4] = (sinX * sinY * cosZ - cosX * sinZ) * scale[1];
  out[5] = (sinX * sinY * sinZ + cosX * cosZ) * scale[1];
  out[6] = sinX * cosY * scale[1];
  out[8] = (cosX * sinY * cosZ + sinX * sinZ) * scale[2];
  out[9] = (cosX * sinY * sinZ - sinX * cosZ) * scale[2];
  out[10] = cosX * cosY * scale[2];
}
