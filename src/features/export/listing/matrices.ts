// Works out which product of the model, view and projection matrices a uniform holds, and writes that product.
import type { Draw } from '../trace/objects.js';
import { elementOf } from '../trace/capture.js';
import { projectionCode, viewCode } from './cameras.js';
import { heading, type Block, type Listing } from './listing.js';
import { isNear, type Motion, type Reader, type Sample } from './motion.js';
import { tableCode } from './tables.js';
import { rounded } from './text.js';
import { IDENTITY, matrixLiteral, Transforms } from './transforms.js';

type CameraPart = 'projection' | 'view' | 'viewProjection';

/** From the simplest on. */
const PRODUCTS: (CameraPart | 'model')[][] = [
  ['model'],
  ['view'],
  ['projection'],
  ['view', 'model'],
  ['viewProjection'],
  ['viewProjection', 'model'],
];

function readCamera(part: CameraPart, { origin }: Draw): number[] {
  const { view, projection } = origin!.view;
  if (part !== 'viewProjection') return origin!.view[part];
  return [...new DOMMatrix(projection).multiply(new DOMMatrix(view)).toFloat64Array()];
}

function inverseTranspose(matrix: DOMMatrix, size: number): number[] {
  const inverse = matrix.inverse().toFloat64Array();
  return Array.from({ length: size * size }, (_, i) => inverse[4 * (i % size) + Math.floor(i / size)]);
}

/** Where the code for one draw goes. */
export interface Place {
  draw: Draw;
  /** The draw at several times, or only as it is. */
  samples: Sample[];
  section: Block[];
  /** Those of its block so far. */
  lines: string[];
}

export class Matrices {
  readonly #transforms: Transforms;
  /** The constants of cameras, by their code. */
  readonly #constants = new Map<string, { name: string; users: Set<Element> }>();

  constructor(
    readonly listing: Listing,
    readonly motion: Motion,
    readonly canvasAspect: number,
    pausedAt: number | undefined,
  ) {
    this.#transforms = new Transforms(listing, pausedAt);
  }

  /** An expression for the numbers of a matrix of `size` rows, if it is one that the draw's tags explain. */
  codeFor(place: Place, read: Reader, size: number): string | undefined {
    const { samples, draw } = place;
    const model = ({ time }: Sample): DOMMatrix => this.#transforms.valueAt(draw.origin!.node, time);
    const gives = (value: (sample: Sample) => ArrayLike<number>): boolean =>
      samples.every((sample) => isNear(value(sample), read(sample.draw), size));
    const product = (parts: (typeof PRODUCTS)[0], sample: Sample): DOMMatrix =>
      parts
        .map((part) => (part === 'model' ? model(sample) : new DOMMatrix(readCamera(part, sample.draw))))
        .reduce((a, b) => a.multiply(b));

    const parts =
      size === 4 && PRODUCTS.find((each) => gives((sample) => product(each, sample).toFloat64Array()));
    if (parts) return `${this.#product(place, parts)}.toFloat32Array()`;
    const normal = [PRODUCTS[0], PRODUCTS[3]].find((each) =>
      gives((sample) => inverseTranspose(product(each, sample), size)),
    );
    if (normal) {
      this.listing.helpers.add('normalMatrix');
      return `normalMatrix(${this.#product(place, normal)}, ${size})`;
    }
    if (size !== 4 || samples.every((sample) => isNear(read(sample.draw), read(draw)))) return undefined;
    // Such as the view of another camera.
    const outer = new DOMMatrix([...read(draw)]).multiply(model(samples[0]).inverse());
    const isFixed = samples.every((sample) =>
      isNear(outer.multiply(model(sample)).toFloat64Array(), read(sample.draw), 16, 1e-5),
    );
    if (!isFixed) return undefined;
    return `${matrixLiteral([...outer.toFloat64Array()])}.multiply(${this.#product(place, ['model'])}).toFloat32Array()`;
  }

  #product(place: Place, parts: (typeof PRODUCTS)[0]): string {
    const { draw, section, lines } = place;
    const { node, element } = draw.origin!;
    const factors = parts.flatMap((part) =>
      part === 'model'
        ? (this.#transforms.declare(node, element, section, lines) ?? [])
        : this.#camera(place, part),
    );
    return factors.length ? factors.reduce((a, b) => `${a}.multiply(${b})`) : 'new DOMMatrix()';
  }

  /** The names of the constants whose product is a part of the camera. */
  #camera(place: Place, part: CameraPart): string[] {
    const { listing } = this;
    const { draw, samples, section } = place;
    const { view, pass, element, isVariant } = draw.origin!;
    const read: Reader = (each) => readCamera(part, each);
    const value = read(draw);
    const moves = samples.some((sample) => !isNear(read(sample.draw), value, 4));
    const table = moves ? tableCode(listing, this.motion, draw, read, part) : undefined;
    if (moves && !table) listing.notes.add('A camera or light that turns with a rotator is frozen.');
    if (!table && part === 'viewProjection')
      return (['projection', 'view'] as const).flatMap((each) => this.#camera(place, each));
    if (!table && isNear(value.map(rounded), IDENTITY)) return [];
    const still = (): string =>
      part === 'view' ? viewCode(listing, view) : projectionCode(listing, value, this.canvasAspect);
    const code = table ? `new DOMMatrix(${table})` : still();
    const key = part + code;
    if (!this.#constants.has(key)) {
      const camera = elementOf(
        (pass.camera as { node?: { owner: object } } | undefined)?.node?.owner ?? pass.owner,
      );
      const name = listing.name(isVariant ? 'light' : '', part, 'matrix');
      const users = new Set(camera && !isVariant && pass.camera ? [camera] : []);
      const what = {
        projection: 'its projection',
        view: 'its view',
        viewProjection: 'its view and projection',
      }[part];
      const title = isVariant
        ? heading(undefined, `the scene as a light sees it: ${what}`)
        : heading(camera, what);
      (table ? section : listing.setup).push({ lines: [title, `const ${name} = ${code};`], users });
      this.#constants.set(key, { name, users });
    }
    const { name, users } = this.#constants.get(key)!;
    users.add(element);
    return [name];
  }
}
