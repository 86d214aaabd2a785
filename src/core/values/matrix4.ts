import { mat4 } from 'gl-matrix';

const RADIANS = Math.PI / 180;

/** Numbers, or an object that holds them. */
type Numbers = ArrayLike<number> | { elements: ArrayLike<number> };

const numbersOf = (source: Numbers): ArrayLike<number> => ('elements' in source ? source.elements : source);

// Every page loads this class, so its methods share a few of gl-matrix's functions instead of each bringing its own.

/** A 4×4 matrix whose methods chain. Angles are in degrees. `set…` replaces; the rest multiply on the right. */
export class Matrix4 {
  /** The 16 numbers, in column-major order, as WebGL takes them. */
  readonly elements = mat4.create() as Float32Array;

  /** Starts as a copy of `source`, or as the identity. */
  constructor(source?: Matrix4 | ArrayLike<number>) {
    if (source) this.set(source);
  }

  /** Copies another matrix, or 16 numbers. */
  set(source: Matrix4 | ArrayLike<number>): this {
    const numbers = numbersOf(source);
    if (numbers.length !== 16) throw new Error(`Matrix4 needs 16 numbers, not ${numbers.length}`);
    this.elements.set(numbers);
    return this;
  }

  setIdentity(): this {
    mat4.identity(this.elements);
    return this;
  }

  setTranslate(x: number, y?: number, z?: number): this {
    return this.setIdentity().translate(x, y, z);
  }

  /** Turns about the axis `x y z`, or about z if none is given. */
  setRotate(degrees: number, x?: number, y = 0, z = x === undefined ? 1 : 0): this {
    mat4.fromRotation(this.setIdentity().elements, degrees * RADIANS, [x ?? 0, y, z]);
    return this;
  }

  /** One number scales all axes; two leave z as it is. */
  setScale(x: number, y?: number, z = y === undefined ? x : 1): this {
    return this.set([x, 0, 0, 0, 0, y ?? x, 0, 0, 0, 0, z, 0, 0, 0, 0, 1]);
  }

  /** `fov` is the vertical field of view. */
  setPerspective(fov: number, aspect: number, near: number, far: number): this {
    mat4.perspective(this.elements, fov * RADIANS, aspect, near, far);
    return this;
  }

  setOrtho(left: number, right: number, bottom: number, top: number, near: number, far: number): this {
    mat4.ortho(this.elements, left, right, bottom, top, near, far);
    return this;
  }

  /** A perspective projection, given the rectangle that it sees at `near`. */
  setFrustum(left: number, right: number, bottom: number, top: number, near: number, far: number): this {
    // It squeezes the frustum into the box that has the same near side.
    const squeeze = [near, 0, 0, 0, 0, near, 0, 0, 0, 0, near + far, -1, 0, 0, near * far, 0];
    return this.setOrtho(left, right, bottom, top, near, far).multiply(squeeze);
  }

  /** Takes the eye, the point looked at and the up direction: as nine numbers, or as three arrays. */
  setLookAt(...vectors: (number | Iterable<number>)[]): this {
    const parts = vectors.flatMap((part) => (typeof part === 'number' ? part : [...part]));
    mat4.lookAt(this.elements, parts, parts.slice(3), parts.length > 6 ? parts.slice(6) : [0, 1, 0]);
    return this;
  }

  setInverseOf(other: Matrix4): this {
    return this.set(other).invert();
  }

  /** A matrix that has no inverse is left as it is. */
  invert(): this {
    mat4.invert(this.elements, this.elements);
    return this;
  }

  transpose(): this {
    return this.set(this.elements.map((_, i, all) => all[(i % 4) * 4 + (i >> 2)]));
  }

  translate(x: number, y = 0, z = 0): this {
    mat4.translate(this.elements, this.elements, [x, y, z]);
    return this;
  }

  rotate(...values: Parameters<Matrix4['setRotate']>): this {
    return this.multiply(step.setRotate(...values));
  }

  scale(...values: Parameters<Matrix4['setScale']>): this {
    return this.multiply(step.setScale(...values));
  }

  perspective(...values: Parameters<Matrix4['setPerspective']>): this {
    return this.multiply(step.setPerspective(...values));
  }

  ortho(...values: Parameters<Matrix4['setOrtho']>): this {
    return this.multiply(step.setOrtho(...values));
  }

  lookAt(...values: Parameters<Matrix4['setLookAt']>): this {
    return this.multiply(step.setLookAt(...values));
  }

  multiply(other: Matrix4 | ArrayLike<number>): this {
    mat4.multiply(this.elements, this.elements, numbersOf(other) as Float32Array);
    return this;
  }

  /** Another name for `multiply`. */
  concat(other: Matrix4 | ArrayLike<number>): this {
    return this.multiply(other);
  }

  /** Transforms a point, whose w is 1. The result is not divided by w. */
  multiplyVector3(point: Numbers): number[] {
    return this.multiplyVector4(point).slice(0, 3);
  }

  multiplyVector4(vector: Numbers): number[] {
    const [x, y, z = 0, w = 1] = Array.from(numbersOf(vector));
    return (mat4.multiply([], this.elements, [x, y, z, w]) as number[]).slice(0, 4);
  }
}

const step = new Matrix4();
