// Writes the code that makes each object, the first time that a command needs it.
import type { TidyProgram } from '../tidy/tidy.js';
import { callText } from '../trace/constants.js';
import type { Call } from '../trace/intercept.js';
import type { Command, GlObject, ProgramObject } from '../trace/objects.js';
import type { Listing } from './listing.js';
import { writeBuffer, writeProgram, writeVertexArray } from './setup-geometry.js';
import { TextureWriter } from './setup-textures.js';
import { float } from './text.js';

/** An object while its block is being written. */
export interface Declaring {
  /** The tag that is the first to need it. */
  element: Element | undefined;
  /** All the tags that need it, which grows as more do. */
  users: Set<Element>;
  /** What it is for, such as the attribute or sampler that reads it. */
  role: string;
  /** `let` for an object that changes places with another. */
  keyword: string;
  lines: string[];
}

export class Setup {
  readonly textures: TextureWriter;
  /** The constants that hold the locations of attributes, by the call that looks each up. */
  readonly locations = new Map<string, string>();
  /** By text: the constant that holds it, and the users of each program that has it. */
  readonly shaders = new Map<string, { name: string; programs: Set<Element>[] }>();
  readonly #declared = new Map<GlObject, { name: string; users: Set<Element>; parts: GlObject[] }>();
  /** The objects that the one being written has named so far. */
  #parts: GlObject[] = [];

  constructor(
    readonly listing: Listing,
    readonly programs: ReadonlyMap<ProgramObject, TidyProgram>,
    readonly canvasSize: readonly number[],
    readonly swapped: ReadonlySet<GlObject>,
    commands: readonly Command[],
  ) {
    this.textures = new TextureWriter(this, commands);
  }

  /** The name of an object. If it is new, its code goes into `lines`, or by default into a block of its own. */
  nameOf(
    object: GlObject | null | undefined,
    element: Element | undefined,
    role = '',
    lines?: string[],
  ): string {
    if (!object) return 'null';
    this.#parts.push(object);
    if (!this.#declared.has(object)) {
      const outer = this.#parts;
      const parts = (this.#parts = []);
      const users = new Set<Element>();
      const keyword = this.swapped.has(object) ? 'let' : 'const';
      const declaring = { element, users, role, keyword, lines: lines ?? [] };
      const name = this.#write(object, declaring);
      if (!lines) this.listing.setup.push({ lines: declaring.lines, users });
      this.#declared.set(object, { name, users, parts });
      this.#parts = outer;
    }
    if (element) this.#addUser(object, element);
    return this.#declared.get(object)!.name;
  }

  /** A call as code. A size that is the canvas's is written as that, so that the page still works at another. */
  text(call: Call, print: (value: object, index: number) => string = () => 'null'): string {
    const { name, args } = call;
    const [width, height] = this.canvasSize;
    const takesSize =
      /^(viewport|scissor|renderbufferStorage|blit|copyTex|texStorage)/.test(name) || args.at(-1) === null;
    return callText(call, (value, index) => {
      if (takesSize && value === width && args[index + 1] === height) return 'canvas.width';
      if (takesSize && value === height && args[index - 1] === width) return 'canvas.height';
      if (typeof value === 'number') return float(value);
      return value && typeof value === 'object' ? print(value, index) : `${value}`;
    });
  }

  #write(object: GlObject, declaring: Declaring): string {
    switch (object.kind) {
      case 'program':
        return writeProgram(this, object, declaring);
      case 'vertexArray':
        return writeVertexArray(this, object, declaring);
      case 'buffer':
        return writeBuffer(this, object, declaring);
      default:
        return this.textures.write(object, declaring);
    }
  }

  #addUser(object: GlObject, element: Element): void {
    const { users, parts } = this.#declared.get(object)!;
    if (users.has(element)) return;
    users.add(element);
    for (const part of parts) this.#addUser(part, element);
  }
}
