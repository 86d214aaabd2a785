import { mat4 } from 'gl-matrix';
import { newMatrix, type Matrix } from '../../scene/matrix.js';
import type { SceneNode } from '../../scene/node.js';
import type { Vec3 } from '../../scene/types.js';
import { parsePosition } from '../../values/vectors.js';
import type { GlScene } from '../gl-scene.js';
import { picking } from '../hooks.js';
import type { GlNode, VectorInput } from '../node.js';
import { flushElements } from '../updates.js';
import { boxOf } from './coordinates.js';
import { sizeFromAttributes } from './shadow-dom.js';

export type Place = [x: number, y: number];

export interface PickOptions {
  /** How far to look for the nearest shape, in CSS pixels, up to 256. */
  radius?: number;
}

/** What is drawn at a place in the picture. */
export interface PickResult {
  element: GlNode;
  /** Which point or instance, from 0; 0 for a shape that has neither. */
  index: number;
  /** In the space of the scene, or of the pass that the shape is in. */
  point: Vec3;
  /** For a model: the name of the node, or else of its nearest ancestor that has one. */
  node?: string;
  /** For a model: the name of the material. */
  material?: string;
}

export interface Picker {
  pick(x: number, y: number, radius: number): PickResult | null;
}

/** Brings a scene's graph up to date between frames. */
export function updateNow({ graph, loop, viewport }: GlScene): void {
  const { clock } = graph;
  flushElements();
  // A resting clock lags behind, and a rotator that started from its time would jump at the next frame.
  if (graph.dirty && clock.started && !loop.drawing) clock.advance(viewport.window.performance.now(), true);
  graph.update();
}

/** Converts between a pass's space and CSS pixels from the scene's top left, as things are when it is made. */
export class Projection {
  /** The width and height of the pass's target. */
  readonly pixels: [number, number];
  readonly toClip: Matrix;
  /** The picture's left, top, width and height. */
  readonly #box: number[];
  readonly #focus: Readonly<Vec3>;

  constructor(
    scene: GlScene,
    readonly pass = scene.graph.screen,
  ) {
    updateNow(scene);
    const { dom, output, viewport } = scene;
    const [left, top, ...shown] = boxOf(dom.picture);
    const hidden = (): readonly number[] =>
      viewport.size[0] ? viewport.size : sizeFromAttributes(scene.width, scene.height);
    const size = shown[0] && shown[1] ? shown : hidden();
    this.#box = [left, top, ...size];
    this.pixels = [pass.width ?? (output.width || size[0]), pass.height ?? (output.height || size[1])];
    this.toClip = [...pass.updateView(...this.pixels).viewProjection];
    this.#focus = pass.scales?.invert(pass.view.focus) ?? [...pass.view.focus];
  }

  /** Changes it to follow a node's viewport and scissor. */
  within(node: SceneNode | undefined): this {
    node?.state?.reframe(this);
    return this;
  }

  /** From x and y of the pass's clip space. */
  placeOf(x: number, y: number): Place | null {
    const [left, top, width, height] = this.#box;
    return [left + ((x + 1) * width) / 2, top + ((1 - y) * height) / 2];
  }

  clipAt(x: number, y: number): Place {
    const [left, top, width, height] = this.#box;
    return [(2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height];
  }

  /** Whether the pass's picture reaches a place. The scene's own box clips what lies beyond the screen's. */
  shows(_x: number, _y: number): boolean {
    return true;
  }

  /** Null for a point that is nearer or further than the camera sees. */
  project(point: VectorInput): Place | null {
    const [x, y, z] = this.#clipOf(point);
    return Math.abs(z) <= 1 ? this.placeOf(x, y) : null;
  }

  /** From -1 at the near plane to 1 at the far one. */
  depthOf(point: VectorInput): number {
    return this.#clipOf(point ?? this.#focus)[2];
  }

  /** The point at a place that is as deep as another. */
  unproject(x: number, y: number, through: VectorInput): Vec3 {
    return this.fromClip([...this.clipAt(x, y), this.depthOf(through)]);
  }

  fromClip(point: Vec3): Vec3 {
    const toWorld = newMatrix();
    mat4.invert(toWorld, this.toClip);
    point = transform(point, toWorld);
    return this.pass.scales?.invert(point) ?? point;
  }

  #clipOf(input: VectorInput): Vec3 {
    const point = parsePosition(input);
    return transform(this.pass.scales?.forward(point) ?? point, this.toClip);
  }
}

/** gl-matrix's own takes a w of 0 for 1, which would put a point beside the camera in view. */
export function transform(point: Vec3, matrix: Matrix): Vec3 {
  const [x, y, z, w] = (mat4.translate(newMatrix(), matrix, point) as Matrix).slice(12);
  return [x / w, y / w, z / w];
}

const pickers = new WeakMap<GlScene, Picker>();

/** A scene gets its picker when it is first pointed at. There is none until the pointer feature has loaded. */
export function pickerOf(scene: GlScene): Picker | undefined {
  if (!pickers.has(scene)) picking.use((create) => pickers.has(scene) || pickers.set(scene, create(scene)));
  return pickers.get(scene);
}
