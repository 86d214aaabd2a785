import { mat4 } from 'gl-matrix';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';
import type { NodeComponent, SceneNode } from '../../core/scene/node.js';
import { errorOf, evenCuts, withCuts, type Curve } from './flatten.js';
import type { Subpath } from './path-data.js';

/** How far a straight piece may stray from its curve, in pixels, within so many half-screens of the view's middle. */
interface Standard {
  pixels: number;
  reach: number;
}

/** Curves are cut again when they miss the first, and then to the second, which leaves room to zoom and pan. */
const NEEDED: Standard = { pixels: 0.3, reach: 1.25 };
const WANTED: Standard = { pixels: 0.04, reach: 6 };
const MAX_ADDED_POINTS = 50_000;
/** Doubles cannot resolve a smaller fraction of a curve. */
const SHORTEST_SHARE = 2 ** -30;

/** How a node shows the path: from its space to clip space, and half the target's size in pixels. */
interface ScreenMapping {
  matrix: Matrix;
  half: number[];
}

/** No less than the pixels that a unit takes anywhere in a disc of the path's plane; 0 if the disc is out of reach. */
function magnification(
  { matrix: m, half }: ScreenMapping,
  reach: number,
  x: number,
  y: number,
  radius: number,
): number {
  const w = m[3] * x + m[7] * y + m[15];
  const slope = Math.sqrt(m[3] ** 2 + m[7] ** 2);
  if (w + slope * radius <= 0) return 0;
  let most = 0;
  for (let axis = 0; axis < 2; axis++) {
    const steepest = Math.sqrt(m[axis] ** 2 + m[4 + axis] ** 2) + reach * slope;
    if (Math.abs(m[axis] * x + m[4 + axis] * y + m[12 + axis]) - steepest * radius > reach * w) return 0;
    most = Math.max(most, steepest * half[axis]);
  }
  return most / Math.max(0, w - slope * radius);
}

/** Whether one straight piece is too coarse for a part of a curve. */
function strays(
  curve: Curve,
  from: number,
  to: number,
  mappings: ScreenMapping[],
  { pixels, reach }: Standard,
): boolean {
  const [[ax, ay], [bx, by]] = [curve.at(from), curve.at(to)];
  const error = errorOf(curve, to - from);
  const radius = Math.hypot(bx - ax, by - ay) / 2 + error;
  return (
    to - from > SHORTEST_SHARE &&
    mappings.some(
      (mapping) => error * magnification(mapping, reach, (ax + bx) / 2, (ay + by) / 2, radius) > pixels,
    )
  );
}

const scratch: ScreenMapping = { matrix: newMatrix(), half: [0, 0] };

/** Keeps a path's curves smooth at any zoom, by cutting finer the parts that are in or near the view. */
export class PathDetail implements NodeComponent {
  /** `<gl-use>` repeats it, since a copy may be far larger. */
  readonly repeats = true;
  /** Whether `refine` would now give something else. */
  outdated = false;
  readonly #onOutdated: () => void;
  #subpaths: Subpath[] = [];
  #curves: Curve[] = [];
  /** A disc that holds all the curves, and the most that they stray before they are cut finer. */
  #extent = { x: 0, y: 0, radius: 0, error: 0 };
  /** Of the nodes that show it large enough to matter. */
  readonly #mappings = new Map<SceneNode, ScreenMapping>();
  readonly #cuts = new Map<Curve, number[]>();
  /** How much the standards were relaxed to stay within the limit on points. */
  #slack = 1;

  /** `onOutdated` should lead to a call of `refine` before the next frame. */
  constructor(onOutdated: () => void) {
    this.#onOutdated = onOutdated;
  }

  attach({ steps }: RenderPass): void {
    steps.add(checkPathDetail);
  }

  /** Takes new path data. Returns whether it has curves. */
  set(subpaths: Subpath[]): boolean {
    this.#subpaths = subpaths;
    this.#curves = subpaths.flatMap(({ curves }) => curves ?? []);
    let [left, bottom, right, top, error] = [Infinity, Infinity, -Infinity, -Infinity, 0];
    for (const { points, curves } of subpaths) {
      for (let i = 0; curves && i < points.length; i += 2) {
        left = Math.min(left, points[i]);
        right = Math.max(right, points[i]);
        bottom = Math.min(bottom, points[i + 1]);
        top = Math.max(top, points[i + 1]);
      }
    }
    for (const curve of this.#curves) error = Math.max(error, errorOf(curve, 1 / curve.steps));
    const radius = Math.hypot(right - left, top - bottom) / 2 + error;
    this.#extent = { x: (left + right) / 2, y: (bottom + top) / 2, radius, error };
    return this.#curves.length > 0;
  }

  /** The most that it strays as it was first cut; infinite while any view needs more than that. */
  get error(): number {
    return this.#mappings.size ? Infinity : this.#extent.error;
  }

  /** Whether floats would show as steps at the zoom in use. */
  get needsDoubles(): boolean {
    const { x, y, radius } = this.#extent;
    const furthest = Math.hypot(x, y) + radius;
    return [...this.#mappings.values()].some(
      (mapping) => furthest * magnification(mapping, WANTED.reach, x, y, radius) > 1e5,
    );
  }

  /** The subpaths, as finely cut as they were last seen to need. */
  refine(): Subpath[] {
    for (const node of this.#mappings.keys()) if (!node.shown) this.#mappings.delete(node);
    this.outdated = false;
    for (this.#slack = 1; !this.#cut();) this.#slack *= 4;
    return this.#cuts.size ? this.#subpaths.map((subpath) => withCuts(subpath, this.#cuts)) : this.#subpaths;
  }

  /** Notes how a node is about to show the path. Returns whether that needs another frame. */
  noteView(node: SceneNode, mapping: ScreenMapping): boolean {
    const { x, y, radius, error } = this.#extent;
    const last = this.#mappings.get(node);
    const { pixels, reach } = last ? WANTED : NEEDED;
    let outdated: boolean;
    if (!(error * magnification(mapping, reach, x, y, radius) > pixels)) {
      outdated = !!last && this.#mappings.delete(node) && !this.#mappings.size && this.#cuts.size > 0;
    } else if (
      last &&
      mat4.exactEquals(last.matrix, mapping.matrix) &&
      `${last.half}` === `${mapping.half}`
    ) {
      outdated = false;
    } else {
      this.#mappings.set(node, structuredClone(mapping));
      outdated = this.#curves.some((curve) => this.#shows(curve, mapping));
    }
    if (!outdated) return false;
    this.outdated = true;
    this.#onOutdated();
    return true;
  }

  /** Whether a curve's corners show. */
  #shows(curve: Curve, mapping: ScreenMapping): boolean {
    const standard = { ...NEEDED, pixels: NEEDED.pixels * this.#slack };
    // Even pieces stray by the square of their share, which rules out most curves in one test.
    if (!strays(curve, 0, 1, [mapping], { ...standard, pixels: standard.pixels * curve.steps ** 2 }))
      return false;
    const cuts = this.#cuts.get(curve) ?? evenCuts(curve);
    return cuts.some((to, i) => strays(curve, cuts[i - 1] ?? 0, to, [mapping], standard));
  }

  /** Returns false if it would add too many points. */
  #cut(): boolean {
    const mappings = [...this.#mappings.values()];
    const standard = { ...WANTED, pixels: WANTED.pixels * this.#slack };
    let added = 0;
    this.#cuts.clear();
    for (const curve of mappings.length ? this.#curves : []) {
      const cuts: number[] = [];
      const add = (from: number, to: number): void => {
        if (added > MAX_ADDED_POINTS || !strays(curve, from, to, mappings, standard))
          return void cuts.push(to);
        added++;
        add(from, (from + to) / 2);
        add((from + to) / 2, to);
      };
      for (const to of evenCuts(curve)) add(cuts.at(-1) ?? 0, to);
      if (added > MAX_ADDED_POINTS) return false;
      if (cuts.length > curve.steps) this.#cuts.set(curve, cuts);
    }
    return true;
  }
}

/** The most that a pass's paths stray in world units, for as long as its nodes and their transforms stay. */
const surveys = new WeakMap<RenderPass, { components: SceneNode[]; version: number; error: number }>();

/** Tells each path in a pass which view it is about to be drawn in. */
function checkPathDetail({ pass, width, height, executor: { graph } }: PassRenderer): void {
  const { components } = pass;
  const m = pass.view.viewProjection;
  const { version } = graph.instances.matrices.source;
  const last = surveys.get(pass);
  // Panning over thousands of small paths need not look at each.
  if (
    last?.components === components &&
    last.version === version &&
    !graph.moving &&
    !(m[3] || m[7] || m[11])
  ) {
    const pixels = Math.max(Math.hypot(m[0], m[4], m[8]) * width, Math.hypot(m[1], m[5], m[9]) * height) / 2;
    if (last.error * pixels <= NEEDED.pixels) return;
  }
  let error = 0;
  scratch.half = [width / 2, height / 2];
  for (const node of components) {
    if (!(node.component instanceof PathDetail)) continue;
    const { world } = node;
    mat4.multiply(scratch.matrix, m, world);
    if (node.component.noteView(node, scratch)) graph.invalidate();
    let squares = 0;
    for (let i = 0; i < 7; i++) squares += world[i] ** 2;
    error = Math.max(error, node.projective ? Infinity : node.component.error * Math.sqrt(squares));
  }
  surveys.set(pass, { components, version, error });
}
