// Writes the transforms of nodes as chains of DOMMatrix methods, so that a reader can find each attribute again.
import type { GlNode } from '../../../core/dom/node.js';
import type { SceneNode } from '../../../core/scene/node.js';
import { tagOf } from '../trace/capture.js';
import { heading, type Block, type Listing } from './listing.js';
import { isNear } from './motion.js';
import { arrayLiteral, rounded } from './text.js';

interface Step {
  method: 'translate' | 'rotate' | 'scale' | 'rotateAxisAngle' | 'multiply';
  args: number[];
  /** What its last argument grows by in a second. */
  rate?: number;
}

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const matrixLiteral = (numbers: readonly number[]): string =>
  `new DOMMatrix(${arrayLiteral(numbers.map(rounded), 4)})`;

function apply(matrix: DOMMatrix, steps: readonly Step[], time: number): DOMMatrix {
  for (const { method, args, rate = 0 } of steps) {
    const now = args.with(-1, args.at(-1)! + rate * time);
    matrix = method === 'multiply' ? matrix.multiply(new DOMMatrix(args)) : matrix[method](...(now as []));
  }
  return matrix;
}

/** A matrix as a translation, rotation and scaling if it is one with these angles, or else as it is. */
export function stepsFor(
  matrix: readonly number[],
  angles = [0, 0, 0],
  scale = [matrix[0], matrix[5], matrix[10]],
): Step[] {
  const steps: Step[] = [];
  const add = (method: Step['method'], numbers: readonly number[], neutral: number): void => {
    const args = numbers.map(rounded);
    if (args.every((arg) => arg === neutral)) return;
    const isFlat = method === 'rotate' ? !args[0] && !args[1] : args[2] === neutral;
    steps.push({ method, args: !isFlat ? args : method === 'rotate' ? [args[2]] : args.slice(0, 2) });
  };
  add('translate', matrix.slice(12, 15), 0);
  add('rotate', angles, 0);
  add('scale', scale, 1);
  const isSame = isNear(apply(new DOMMatrix(), steps, 0).toFloat64Array(), matrix, 4);
  return isSame ? steps : [{ method: 'multiply', args: matrix.map(rounded) }];
}

export function chain(start: string | undefined, steps: readonly Step[]): string {
  return steps.reduce((code, { method, args, rate }) => {
    if (method === 'multiply') return code ? `${code}.multiply(${matrixLiteral(args)})` : matrixLiteral(args);
    const last = args.at(-1)!;
    const angle = !rate ? last : `${rate} * time${last ? ` ${last < 0 ? '-' : '+'} ${Math.abs(last)}` : ''}`;
    return `${code || 'new DOMMatrix()'}.${method}(${[...args.slice(0, -1), angle].join(', ')})`;
  }, start ?? '');
}

/** A node that has a transform. Those without one share their parent's. */
interface Link {
  node: SceneNode;
  parent: Link | undefined;
  steps: Step[];
  byTime: Map<number, DOMMatrix>;
  /** By section, the constant that holds it. */
  declared: Map<Block[], { name: string; users: Set<Element> }>;
}

/** The model matrices of a listing. */
export class Transforms {
  readonly #listing: Listing;
  readonly #links = new Map<SceneNode, Link | undefined>();
  /** The time at which rotators stand still, if they do. */
  readonly #pausedAt: number | undefined;

  constructor(listing: Listing, pausedAt: number | undefined) {
    this.#listing = listing;
    this.#pausedAt = pausedAt;
  }

  /** What the written expression comes to. */
  valueAt(node: SceneNode, time: number): DOMMatrix {
    const path = this.#pathTo(node, (link) => link.byTime.has(time));
    for (const { parent, steps, byTime } of path)
      byTime.set(time, apply(parent?.byTime.get(time) ?? new DOMMatrix(), steps, time));
    return this.#linkOf(node)?.byTime.get(time) ?? new DOMMatrix();
  }

  /** The name of a node's matrix, or nothing for the identity. The node's own constant goes into `lines`. */
  declare(node: SceneNode, user: Element, section: Block[], lines: string[]): string | undefined {
    const listing = this.#listing;
    for (const link of this.#pathTo(node, ({ declared }) => !!declared.get(section)?.users.has(user))) {
      const { parent, steps, declared } = link;
      if (declared.get(section)?.users.add(user)) continue;
      const element = tagOf(link.node);
      const name = listing.name(listing.stem(element), 'matrix');
      const users = new Set([user]);
      const code = [
        ...(steps.length > 1
          ? listing.explain('In a chain, the last method is the first to act on a vertex.')
          : []),
        `const ${name} = ${chain(parent?.declared.get(section)!.name, steps)};`,
      ];
      declared.set(section, { name, users });
      if (steps.some(({ rate }) => rate)) listing.variables.add('time');
      if (link.node === node) lines.push(...code);
      else section.push({ lines: [heading(element), ...code], users: users.add(element) });
    }
    return this.#linkOf(node)?.declared.get(section)!.name;
  }

  /** The links from the root to a node, less those up to the last that is done. */
  #pathTo(node: SceneNode, isDone: (link: Link) => boolean): Link[] {
    const path: Link[] = [];
    for (let link = this.#linkOf(node); link && !isDone(link); link = link.parent) path.push(link);
    return path.reverse();
  }

  #linkOf(last: SceneNode): Link | undefined {
    const unknown: SceneNode[] = [];
    for (let node: SceneNode | null = last; node && !this.#links.has(node); node = node.parent)
      unknown.push(node);
    for (const node of unknown.reverse()) {
      const parent = this.#links.get(node.parent!);
      const steps = this.#stepsOf(node);
      this.#links.set(
        node,
        steps.length ? { node, parent, steps, byTime: new Map(), declared: new Map() } : parent,
      );
    }
    return this.#links.get(last);
  }

  #stepsOf(node: SceneNode): Step[] {
    const { transform, local, spin, graph } = node;
    const owner = node.owner as GlNode;
    const steps = [
      ...(transform ? stepsFor(transform) : []),
      ...(owner.sceneNode === node ? stepsFor(local, owner.rotation, owner.scale) : stepsFor(local)),
    ];
    if (!spin) return steps;
    const [start, speed] = spin.motion(graph!.clock);
    const angle = rounded(start + speed * (this.#pausedAt ?? 0));
    const rate = this.#pausedAt === undefined ? rounded(speed) : 0;
    const isAboutZ = spin.axis[2] === 1;
    const args = isAboutZ ? [angle] : [...spin.axis.map(rounded), angle];
    return angle || rate
      ? [...steps, { method: isAboutZ ? 'rotate' : 'rotateAxisAngle', args, rate }]
      : steps;
  }
}
