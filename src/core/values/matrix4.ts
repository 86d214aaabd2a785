import { mat4 } from 'gl-matrix';

const RADIANS = Math.PI / 180;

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
    const numbers = 'elements' in source ? source.elements : source;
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

  setRotate(degrees: number, x?: number, y?: number, z?: number): this {
    return this.setIdentity().rotate(degrees, x, y, z);
  }

  setScale(x: number, y?: number, z?: number): this {
    return this.setIdentity().scale(x, y, z);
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

  /** Takes the eye, the point looked at and the up direction: as nine numbers, or as three arrays. */
  setLookAt(...vectors: (number | Iterable<number>)[]): this {
    const parts = vectors.flatMap((part) => (typeof part === 'number' ? part : [...part]));
    mat4.lookAt(this.elements, parts, parts.slice(3), parts.length > 6 ? parts.slice(6) : [0, 1, 0]);
    return this;
  }

  /** A matrix that has no inverse is left as it is. */
  invert(): this {
    mat4.invert(this.elements, this.elements);
    return this;
  }

  transpose(): this {
    mat4.transpose(this.elements, this.elements);
    return this;
  }

  translate(x: number, y = 0, z = 0): this {
    mat4.translate(this.elements, this.elements, [x, y, z]);
    return this;
  }

  /** Turns about the axis `x y z`, or about z if none is given. */
  rotate(degrees: number, x?: number, y = 0, z = x === undefined ? 1 : 0): this {
    mat4.rotate(this.elements, this.elements, degrees * RADIANS, [x ?? 0, y, z]);
    return this;
  }

  /** One number scales all axes; two leave z as it is. */
  scale(x: number, y?: number, z = y === undefined ? x : 1): this {
    mat4.scale(this.elements, this.elements, [x, y ?? x, z]);
    return this;
  }

  multiply(other: Matrix4): this {
    mat4.multiply(this.elements, this.elements, other.elements);
    return this;
  }
}
