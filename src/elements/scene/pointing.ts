import { mat4 } from 'gl-matrix';
import { newMatrix, type Matrix } from '../../scene/matrix.js';
import type { Vec3 } from '../../scene/types.js';
import { parsePosition } from '../../values/vectors.js';
import { flushElements } from '../base/updates.js';
import type { GlNode, VectorInput } from '../base/node.js';
import type { GlScene } from '../scene.js';
import { boxOf } from './pointer-tracker.js';

export interface PickOptions {
  /** How far to look for the nearest shape, in CSS pixels, up to 256. */
  radius?: number;
}

/** What is drawn at a place in the picture. */
export interface PickResult {
  element: GlNode;
  /** Which point or instance, from 0; 0 for a shape that has neither. */
  index: number;
  /** In the scene's space. */
  point: Vec3;
}

export interface Picker {
  pick(x: number, y: number, radius: number): PickResult | null;
}

/** Filled in by the tags of shapes, so that a page with only `<gl-shader>` does not carry picking. */
export const picking: { start?(scene: GlScene): Picker } = {};

/** Brings a scene's model up to date between frames. */
export function catchUp({ stage, loop, viewport }: GlScene): void {
  const { clock } = stage;
  flushElements();
  // A resting clock lags behind, and a rotator that started from its time would jump at the next frame.
  if (stage.dirty && clock.started && !loop.drawing) clock.advance(viewport.window.performance.now(), true);
  stage.update();
}

/** Converts between the scene's space and CSS pixels from its top left, as things are when it is made. */
export class Projection {
  /** The picture's left, top, width and height. */
  readonly box: number[];
  readonly #toClip: Matrix;
  readonly #focus: Readonly<Vec3>;

  constructor(scene: GlScene) {
    catchUp(scene);
    const { stage, chrome, screen } = scene;
    const layer = stage.screen;
    const [left, top, width, height] = boxOf(chrome.picture);
    const size = [width || screen.width || 1, height || screen.height || 1];
    this.box = [left, top, ...size];
    this.#toClip = [...layer.aim(screen.width || size[0], screen.height || size[1]).viewProjection];
    this.#focus = [...layer.view.focus];
  }

  /** Null for a point that is nearer or further than the camera sees. */
  project(point: VectorInput): [number, number] | null {
    const [left, top, width, height] = this.box;
    const [x, y, z] = transform(parsePosition(point), this.#toClip);
    return Math.abs(z) <= 1 ? [left + ((x + 1) * width) / 2, top + ((1 - y) * height) / 2] : null;
  }

  /** From -1 at the near plane to 1 at the far one. */
  depthOf(point: VectorInput): number {
    return transform(parsePosition(point ?? this.#focus), this.#toClip)[2];
  }

  unproject(x: number, y: number, depth: number): Vec3 {
    const [left, top, width, height] = this.box;
    const toWorld = newMatrix();
    mat4.invert(toWorld, this.#toClip);
    return transform([(2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height, depth], toWorld);
  }
}

function transform(point: Vec3, matrix: Matrix): Vec3 {
  const [x, y, z, w] = (mat4.translate(newMatrix(), matrix, point) as Matrix).slice(12);
  return [x / w, y / w, z / w];
}

const pickers = new WeakMap<GlScene, Picker | undefined>();

/** A scene gets its picker when it is first pointed at. */
export function pickerOf(scene: GlScene): Picker | undefined {
  return pickers.get(scene) ?? pickers.set(scene, picking.start?.(scene)).get(scene);
}
