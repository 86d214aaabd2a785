// Finds the labels that are behind shapes, from one small picture of depths for each pass.
import type { GlScene } from '../../core/dom/gl-scene.js';
import { transform, type Place, type Projection } from '../../core/dom/scene/projection.js';
import { readPixelsAsync } from '../../core/gl/read-pixels.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Vec3 } from '../../core/scene/types.js';
import { drawPick } from '../pointer/pick-pass.js';
import type { GlLabel } from './gl-label.js';

/** The most texels along a side of that picture. */
const MAX_SIDE = 256;
/** How far a surface must be in front of a point, in widths of a texel, so that a label can lie on it. */
const MARGIN = 2;

/** A label that is in view. */
export interface Sighting {
  point: Vec3;
  projection: Projection;
  place: Place;
  /** Whether a shape is no obstacle to it. */
  ignores(shape: SceneNode): boolean;
}

/** A pass as the picking shader draws it, with a row and a depth in each texel. */
interface Depths {
  texels: ArrayLike<number>;
  width: number;
  height: number;
  /** Texels from one line to the next. */
  stride: number;
  /** By row. */
  shapes: readonly (SceneNode | undefined)[];
}

/** The depth beyond which a surface does not hide a point. `texel` is a texel's width in clip space. */
function limitOf({ point, projection }: Sighting, texel: number): number {
  const [x, y, z] = transform(point, projection.toClip);
  const [beside, nearest] = [projection.fromClip([x + texel, y, z]), projection.fromClip([x, y, -1])];
  const distanceTo = (other: Vec3): number => Math.hypot(...other.map((part, axis) => part - point[axis]));
  const share = (MARGIN * distanceTo(beside)) / distanceTo(nearest);
  return projection.depthOf(point.map((part, axis) => part + (nearest[axis] - part) * share));
}

function isHidden(sighting: Sighting, { texels, width, height, stride, shapes }: Depths): boolean {
  const clip = transform(sighting.point, sighting.projection.toClip);
  const limit = limitOf(sighting, 2 / width);
  const [columns, lines] = [width, height].map((size, axis) =>
    // The texels round it count too, since a slanting surface is nearer on one side of a point on it.
    [-1, 0, 1].map((step) =>
      Math.min(size - 1, Math.max(0, Math.floor(((clip[axis] + 1) * size) / 2) + step)),
    ),
  );
  return lines.every((y) =>
    columns.every((x) => {
      const at = 4 * (y * stride + x);
      const shape = shapes[texels[at] - 1];
      return shape && texels[at + 2] < limit && !sighting.ignores(shape);
    }),
  );
}

/** Keeps `occluded` up to date for one scene's labels. */
export class Occlusion {
  readonly #scene: GlScene;
  readonly #onAnswer: () => void;
  /** The frame that was last looked at. */
  #frame = -1;
  #reading = 0;

  constructor(scene: GlScene, onAnswer: () => void) {
    this.#scene = scene;
    this.#onAnswer = onAnswer;
    // `renderComplete` must not resolve before the answers, and a frame that is awaited gives them at once.
    scene.loop.addEventListener('asked', () => this.#reading && scene.graph.invalidate());
  }

  /** Answers at once with `waits`. Otherwise the answers come later, and frames meanwhile are passed over. */
  update(inView: Map<GlLabel, Sighting>, frame: number, waits: boolean): void {
    if (frame === this.#frame || (this.#reading && !waits)) return;
    this.#frame = frame;
    const labels = [...inView].filter(([label]) => label.occlude);
    for (const pass of new Set(labels.map(([, { projection }]) => projection.pass))) {
      const own = labels.filter(([, { projection }]) => projection.pass === pass);
      this.#read(own[0][1].projection, waits, (depths) => {
        if (frame === this.#frame)
          for (const [label, sighting] of own) label.occluded = isHidden(sighting, depths);
      });
    }
  }

  #read({ pass, pixels }: Projection, waits: boolean, use: (depths: Depths) => void): void {
    const { output, graph } = this.#scene;
    const renderer = output.renderer?.rendererOf(pass);
    if (!renderer) return;
    const scale = Math.min(1, MAX_SIDE / Math.max(...pixels));
    const [width, height] = pixels.map((side) => Math.ceil(side * scale));
    const reach = Math.max(width, height) >> 1;
    const request = { x: reach, y: reach, reach, skipped: [], waits, view: pass.view, solidOnly: true };
    const framebuffer = drawPick(renderer, width, height, request);
    // Rows may change hands before the texels arrive.
    const layout = { width, height, stride: 2 * reach + 1, shapes: [...graph.lists.rows.nodes] };
    if (waits) return framebuffer && use({ ...layout, texels: framebuffer.read() });
    const reading = framebuffer
      ? readPixelsAsync(renderer.gpu, layout.stride, height).then((texels) => use({ ...layout, texels }))
      : // A program is still compiling.
        new Promise((resolve) => setTimeout(resolve, 16)).then(() => void (this.#frame = -1));
    this.#reading++;
    void reading.then(() => --this.#reading || this.#onAnswer());
  }
}
