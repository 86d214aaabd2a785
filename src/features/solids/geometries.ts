import type { Vec3 } from '../../core/scene/types.js';

/** Triangles, anticlockwise as seen from outside. */
export class MeshBuilder {
  readonly vertices: number[] = [];
  readonly normals: number[] = [];
  readonly uv: number[] = [];
  readonly indices: number[] = [];

  /** Adds a grid. Seen from outside, u runs to the right and v upwards, each from 0 to 1. */
  sheet(
    columns: number,
    rows: number,
    at: (u: number, v: number) => [place: number[], normal: number[], uv?: number[]],
  ): this {
    const { vertices, indices } = this;
    const apart = (a: number, b: number): boolean =>
      [0, 1, 2].some((axis) => vertices[3 * a + axis] !== vertices[3 * b + axis]);
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [place, normal, uv = [column / columns, row / rows]] = at(column / columns, row / rows);
        const length = Math.hypot(...normal) || 1;
        const here = vertices.push(...place) / 3 - 1;
        const below = here - columns - 1;
        this.normals.push(...normal.map((part) => part / length));
        this.uv.push(...uv);
        if (!row || !column) continue;
        // At a pole or a tip, one of a cell's two triangles has no area.
        if (apart(below - 1, below)) indices.push(below - 1, below, here);
        if (apart(here - 1, here)) indices.push(below - 1, here, here - 1);
      }
    }
    return this;
  }

  /** Turns an outline about y, starting at the back. Its points and normals are a radius and a height. */
  lathe(columns: number, rows: number, outline: (v: number) => number[]): this {
    return this.sheet(columns, rows, (u, v) => {
      const [radius, y, outwards, upwards] = outline(v);
      const [z, x] = around(u + 0.5);
      return [
        [radius * x, y, radius * z],
        [outwards * x, upwards, outwards * z],
      ];
    });
  }

  /** Adds a disc, given the way from its own plane, where it faces z, to the solid's space. */
  disc(columns: number, radius: number, turn: (x: number, y: number, z: number) => Vec3, z = 0): this {
    return this.sheet(columns, 1, (u, v) => {
      const [y, x] = around(-u).map((part) => part * (v - 1));
      return [turn(x * radius, y * radius, z), turn(0, 0, 1), [0.5 + x / 2, 0.5 + y / 2]];
    });
  }
}

/** The cosine and sine of a part of a turn, rounded so that seams and poles meet exactly. */
const around = (turns: number): number[] =>
  [Math.cos, Math.sin].map((wave) => Math.round(wave(2 * Math.PI * turns) * 1e9) / 1e9);

type Turn = (x: number, y: number, z: number) => Vec3;
const FRONT: Turn = (x, y, z) => [x, y, z];
const TOP: Turn = (x, y, z) => [x, z, -y];
const BOTTOM: Turn = (x, y, z) => [x, -z, y];
const FACES: Turn[] = [
  FRONT,
  TOP,
  BOTTOM,
  (x, y, z) => [z, y, -x],
  (x, y, z) => [-z, y, x],
  (x, y, z) => [-x, y, -z],
];

function sides(faces: Turn[], size: Vec3, segments: number): MeshBuilder {
  const shell = new MeshBuilder();
  for (const turn of faces) {
    shell.sheet(segments, segments, (u, v) => [
      turn(u - 0.5, v - 0.5, 0.5).map((part, axis) => part * size[axis]),
      turn(0, 0, 1),
    ]);
  }
  return shell;
}

export const plane = (width: number, height: number, segments: number): MeshBuilder =>
  sides([FRONT], [width, height, 0], segments);

export const box = (width: number, height: number, depth: number, segments: number): MeshBuilder =>
  sides(FACES, [width, height, depth], segments);

export const circle = (radius: number, segments: number): MeshBuilder =>
  new MeshBuilder().disc(segments, radius, FRONT);

export const sphere = (radius: number, segments: number): MeshBuilder =>
  new MeshBuilder().lathe(segments, Math.ceil(segments / 2), (v) => {
    const [down, out] = around(v / 2);
    return [radius * out, -radius * down, out, -down];
  });

export function cylinder(
  bottom: number,
  top: number,
  height: number,
  segments: number,
  open: number,
): MeshBuilder {
  const shell = new MeshBuilder().lathe(segments, 1, (v) => [
    v ? top : bottom,
    (v - 0.5) * height,
    height,
    bottom - top,
  ]);
  if (top && !open) shell.disc(segments, top, TOP, height / 2);
  if (bottom && !open) shell.disc(segments, bottom, BOTTOM, height / 2);
  return shell;
}

export const torus = (radius: number, tube: number, segments: number): MeshBuilder =>
  new MeshBuilder().sheet(segments, Math.max(3, segments >> 1), (u, v) => {
    const [x, y] = around(u);
    const [out, z] = around(v);
    const reach = radius + tube * out;
    return [
      [reach * x, reach * y, tube * z],
      [out * x, out * y, z],
    ];
  });
