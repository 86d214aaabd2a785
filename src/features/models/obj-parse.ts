import { checkParts } from './limits.js';
import { fault, numbersOf, quote, statementsOf, wordsOf, type Statement } from './statements.js';

const MAX_CORNERS = 20_000;
const LISTS = ['vertex', 'texture coordinate', 'normal'];

/** The faces, lines or points of one material. */
export interface ObjGroup {
  material: string;
  mode: 'triangles' | 'lines' | 'points';
  /** Three for each corner: its position, uv and normal, counted from 0; or -1 for none. */
  corners: number[];
  /** Two for each face, line or run of points: how many corners it has, and its smoothing group or 0. */
  elements: number[];
}

export interface Obj {
  positions: number[];
  /** Empty, or three for each position. */
  colors: number[];
  uv: number[];
  normals: number[];
  groups: ObjGroup[];
  libraries: string[];
}

class ObjParser {
  readonly obj: Obj = { positions: [], colors: [], uv: [], normals: [], groups: [], libraries: [] };
  readonly #groups = new Map<string, ObjGroup>();
  /** How long each list is so far. */
  readonly #counts = [0, 0, 0];
  /** The highest reference into each list, which may come before the list is complete. */
  readonly #highest = LISTS.map(() => ({ index: -1, line: 0 }));
  readonly #smoothingGroups = new Map<string, number>([['off', 0], ['0', 0], ['', 0]]); // prettier-ignore
  #material = '';
  #smoothing = 0;
  #brightest = 0;

  read(statement: Statement): void {
    const { keyword, rest } = statement;
    const { obj } = this;
    if (keyword === 'v') this.#vertex(numbersOf(statement, 3));
    else if (keyword === 'vt') {
      const [u, v = 0] = numbersOf(statement, rest.includes('.') && rest.includes(',') ? 2 : 1);
      this.#counts[1] = obj.uv.push(u, v) / 2;
    } else if (keyword === 'vn') {
      const [x, y, z] = numbersOf(statement, 3);
      this.#counts[2] = obj.normals.push(x, y, z) / 3;
    } else if (keyword === 'f') this.#element(statement, 'triangles');
    else if (keyword === 'l') this.#element(statement, 'lines');
    else if (keyword === 'p') this.#element(statement, 'points');
    else if (keyword === 'usemtl') this.#material = rest;
    else if (keyword === 'mtllib')
      for (const name of rest.split(/(?<=\.mtl"?)\s+/i)) obj.libraries.push(name);
    else if (keyword === 's') {
      const groups = this.#smoothingGroups;
      const name = wordsOf(statement)[0]?.toLowerCase() ?? '';
      if (!groups.has(name)) groups.set(name, groups.size);
      this.#smoothing = groups.get(name)!;
    }
  }

  finish(): Obj {
    const { obj } = this;
    const [count] = this.#counts;
    this.#highest.forEach(({ index, line }, list) => {
      const length = this.#counts[list];
      // Some exporters refer to a list that they leave out.
      if (length && index >= length)
        fault(line, `there is no ${LISTS[list]} ${index + 1}; the file has ${length}`);
    });
    if (obj.colors.length) this.#padColors();
    const full = this.#brightest >= 2 ? 255 : 1;
    obj.colors = obj.colors.map((part) => (Number.isNaN(part) ? 1 : part / full));
    if (!obj.groups.length) {
      const { corners, elements } = this.#group('points');
      for (let i = 0; i < count; i++) corners.push(i, -1, -1);
      elements.push(count, 0);
    }
    return obj;
  }

  #padColors(): void {
    const { colors, positions } = this.obj;
    while (colors.length < positions.length) colors.push(NaN);
  }

  #vertex(numbers: number[]): void {
    if (numbers.length >= 6) {
      const color = numbers.slice(3, 6);
      this.#padColors();
      this.obj.colors.push(...color);
      this.#brightest = Math.max(this.#brightest, ...color);
    }
    this.#counts[0] = this.obj.positions.push(numbers[0], numbers[1], numbers[2]) / 3;
  }

  #group(mode: ObjGroup['mode']): ObjGroup {
    const key = mode + this.#material;
    let group = this.#groups.get(key);
    if (!group) {
      this.#groups.set(key, (group = { material: this.#material, mode, corners: [], elements: [] }));
      checkParts(this.obj.groups.push(group));
    }
    return group;
  }

  #element(statement: Statement, mode: ObjGroup['mode']): void {
    const { line, rest } = statement;
    const words = wordsOf(rest.includes(',') ? { ...statement, rest: rest.replaceAll(',', ' ') } : statement);
    if (mode === 'triangles' && words.length > MAX_CORNERS)
      fault(line, `a face can have ${MAX_CORNERS} corners`);
    const { corners, elements } = this.#group(mode);
    for (const word of words) {
      const references = word.split('/');
      for (let list = 0; list < 3; list++) {
        const given = +(references[list] ?? 0);
        const index = given < 0 ? this.#counts[list] + given : given - 1;
        if (!Number.isInteger(given) || (index < 0 && (given || !list)))
          fault(line, `${quote(word)} refers to no ${LISTS[list]}; they are counted from 1`);
        if (index > this.#highest[list].index) this.#highest[list] = { index, line };
        corners.push(index);
      }
    }
    elements.push(words.length, this.#smoothing);
  }
}

/** Text with a vertex in it. Binary formats all have a zero byte near the start. */
export const isObj = (text: string): boolean =>
  !text.slice(0, 512).includes('\0') && /^[^\S\r\n]*v[ \t,;]+[-+\u2212.,\d\\]/im.test(text);

export function parseObj(text: string): Obj {
  const parser = new ObjParser();
  for (const statement of statementsOf(text)) parser.read(statement);
  return parser.finish();
}
