// What every app shows at first, and after each of its buttons.

const square = (x: number, y: number): Float32Array =>
  new Float32Array([x - 0.2, y + 0.2, x - 0.2, y - 0.2, x + 0.2, y + 0.2, x + 0.2, y - 0.2]);

const shader = (rgb: string): string =>
  `uniform vec3 u_gain; void main() { gl_FragColor = vec4(vec3(${rgb}) * u_gain, 1.0); }`;

export const GAIN = [1, 1, 1];
export const FIRST = { background: 'black', vertices: square(-0.7, 0.7), shader: shader('1.0, 1.0, 0.0') };
export const CHANGED = { background: 'navy', vertices: square(0.7, 0.7), shader: shader('0.0, 1.0, 1.0') };
export const BROKEN = { ...CHANGED, shader: shader('misspelt') };

/** Triangles that overlap in the middle of the scene, where the last one shows. */
export const SHAPES = [
  { color: 'red', position: [-0.1, 0] },
  { color: 'lime', position: [0, 0] },
  { color: 'blue', position: [0.1, 0] },
];

/** Bindings that are optional: left undefined, set, and then undefined again. */
export interface Options {
  amount?: number;
  on?: boolean;
}

export const nextOptions = ({ amount }: Options): Options => (amount ? {} : { amount: 0.5, on: false });
