import { attribute } from '../../core/dom/attribute.js';
import { followElement } from '../../core/dom/follow-element.js';
import { GlNode } from '../../core/dom/node.js';
import { parseReference, type Reference } from '../../core/dom/reference.js';
import { transform, updateNow, type Projection } from '../../core/dom/scene/projection.js';
import type { Task } from '../../core/dom/task.js';
import { flushElements } from '../../core/dom/updates.js';
import type { Matrix } from '../../core/scene/matrix.js';
import { parseNumberList } from '../../core/values/numbers.js';
import { keyword, parseText } from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';
import { projectionOf } from '../projection/pass-projection.js';
import { GlPlot } from '../shapes/plot.js';
import { Gesture } from './gesture.js';
import { Outline } from './outline.js';
import { boxAround, cornersOf, insideTest, type Point } from './polygon.js';
import { Selection } from './selection.js';

export interface GlSelectDetail {
  /** The rows that are selected, from 0, in rising order. Of several tables, they are the first one's. */
  indices: number[];
  /** The same for each shape that the brush selects in. */
  shapes: Map<Element, number[]>;
  /** The outline in data units; null once cleared, and after a drag under a 3D camera. */
  polygon: Point[] | null;
}

/** Further than any data, and near enough to do sums with. */
const FAR = 1e100;

/** The left, top, right and bottom of the plot, in CSS pixels from the scene's top left. */
function areaOf(projection: Projection | undefined): number[] | undefined {
  const area = projection?.pass.scales?.area ?? [0, 0, 1, 1];
  const places = cornersOf(area).map(([x, y]) => projection?.placeOf(2 * x - 1, 2 * y - 1));
  return places.every(Boolean) ? boxAround(places as Point[]) : undefined;
}

/**
 * Lets the visitor select points, or parts of a line, and dims the rest.
 *
 * @tag gl-brush
 * @fires {CustomEvent<GlSelectDetail>} gl-select - A selection has been made or cleared. Bubbles.
 */
export class GlBrush extends GlNode {
  /** The outline that a drag makes: `box`, `x` for a range of x, or `lasso`. */
  @attribute(keyword('box', 'x', 'lasso'), 'box') type!: 'box' | 'x' | 'lasso';
  /** The points or line to select in. By default, all that draw a table, or else all points. */
  @attribute(parseReference) for: Reference | undefined;
  /** With `shift`, a plain drag is left to the camera, and Shift or a held touch selects. */
  @attribute(keyword('none', 'shift'), 'none') modifier!: 'none' | 'shift';
  /** What a screen reader says of it, in place of its instructions in English. */
  @attribute(parseText) label: string | undefined;

  #named: GlPlot | null | undefined;
  #gesture: Gesture | null | undefined;
  #outline: Outline | undefined;
  #selections: Selection[] = [];
  /** The outline, in the space that the scales take data to. */
  #scaled: Point[] | undefined;
  #queued = false;

  /**
   * Selects what is inside a polygon in data units, or in the box between two corners, and returns the indices.
   * With no polygon, it clears the selection.
   */
  select(polygon?: string | ArrayLike<number> | readonly ArrayLike<number | Date>[] | null): number[] {
    const { values } = parseNumberList(polygon ?? []);
    const points = Array.from({ length: values.length / 2 }, (_, i): Point => [
      values[2 * i],
      values[2 * i + 1],
    ]);
    if (values.length % 2 || points.length === 1 || values.some(isNaN))
      refuse(polygon, 'is not two or more points, each an x and a y');
    flushElements();
    if (this.scene) updateNow(this.scene);
    if (!points.length) return this.#select();
    const corners = points.length === 2 ? cornersOf(boxAround(points)) : points;
    return this.#select(
      corners.map((point) => this.#scale(point)),
      corners,
    );
  }

  protected override build(): void {
    super.build();
    this.#named = this.follow<GlPlot>('for', this.for, (task) =>
      followElement(task, this.for!, (element, branch) => {
        if (!/^gl-(points|line)$/.test(element.localName) && !(element instanceof GlPlot))
          throw new Error(`it must refer to a <gl-points> or a <gl-line>, not to a <${element.localName}>`);
        branch.publish(element as GlPlot);
      }),
    );
    this.#gesture = this.follow<Gesture>('gestures', true, (task) => this.#start(task));
    this.#redraw();
  }

  get #projection(): Projection | undefined {
    const { scene, sceneNode: node } = this;
    if (scene) updateNow(scene);
    return scene && node.shown ? projectionOf(scene, node.pass!) : undefined;
  }

  get #shapes(): GlPlot[] {
    const plots = (
      this.for ? [this.#named] : (this.sceneNode.pass?.shapes.map(({ owner }) => owner) ?? [])
    ).filter(
      (shape): shape is GlPlot =>
        shape instanceof GlPlot && !!shape.sceneNode.pass && shape.series.length > 0,
    );
    const drawn = plots.filter((shape) => shape.plot || this.for);
    return [...new Set(drawn.length ? drawn : plots.filter(({ drawsLine }) => !drawsLine))];
  }

  /** On a log scale, zero and below are past the low end. */
  #scale(point: Point): Point {
    return point.map((value, axis) => {
      const scale = this.sceneNode.pass?.scales?.axes[axis];
      const scaled = scale ? scale.forward(scale.log ? Math.max(0, value) : value) : value;
      return Math.min(FAR, Math.max(-FAR, scaled));
    }) as Point;
  }

  #start(task: Task<Gesture>): void {
    const { tickers } = this.scene!.graph;
    const outline = (this.#outline = new Outline(this.scene!));
    tickers.add(this.#redraw);
    task.onStop(() => {
      tickers.delete(this.#redraw);
      outline.element.remove();
      this.#drop();
    });
    task.publish(
      new Gesture(task, outline.element, {
        area: () => areaOf(this.#projection),
        needsShift: () => this.modifier === 'shift',
        change: this.#redraw,
        finish: (path) => this.#finish(path),
        clear: () => this.#selections.length && this.#select(),
      }),
    );
  }

  /** The outline that a path on the screen makes. */
  #outlineOf(path: readonly Point[], area: readonly number[]): Point[] {
    const { type } = this;
    if (type === 'lasso') return [...path];
    const [left, top, right, bottom] = boxAround([path[0], path.at(-1)!]);
    return cornersOf(type === 'x' ? [left, area[1], right, area[3]] : [left, top, right, bottom]);
  }

  #finish(path: Point[]): void {
    const projection = this.#projection!;
    const places = this.#outlineOf(path, areaOf(projection)!);
    const polygon = projection.pass.camera?.depth
      ? null
      : places.map(([x, y]) => projection.unproject(x, y, null).slice(0, 2) as Point);
    this.#select(
      places.map(([x, y]) => projection.clipAt(x, y)),
      polygon,
      projection.toClip,
    );
  }

  /** `region` is in the space that `view` takes scaled data to. With none, it clears the selection. */
  #select(region?: Point[], polygon: Point[] | null = null, view?: Matrix): number[] {
    const bySource = new Map<object | undefined, Selection>();
    const shapes = region ? this.#shapes : [];
    const [left, , right] = region ? boxAround(region) : [];
    const isInside = region && insideTest(this.type === 'x' ? cornersOf([left, -FAR, right, FAR]) : region);
    for (const shape of shapes) {
      if (!bySource.has(shape.source)) bySource.set(shape.source, new Selection(shape));
      bySource.get(shape.source)!.add(shape, isInside!, view);
    }
    this.#drop();
    [this.#selections, this.#scaled] = [[...bySource.values()], polygon?.map((point) => this.#scale(point))];
    for (const selection of this.#selections) selection.show();
    const lists = new Map([...bySource].map(([source, { indices }]) => [source, indices]));
    const [indices = []] = lists.values();
    this.#outline?.say(`${indices.length} selected`);
    this.#redraw();
    const byShape = new Map(shapes.map((shape) => [shape, lists.get(shape.source)!]));
    this.fire('gl-select', { indices, shapes: byShape, polygon } satisfies GlSelectDetail);
    return indices;
  }

  #drop(): void {
    for (const selection of this.#selections.splice(0)) selection.remove();
  }

  /** Tickers run before a frame, and their microtasks after it but before the page is painted. */
  readonly #redraw = (): boolean => {
    if (!this.#queued) queueMicrotask(() => this.#draw());
    this.#queued = true;
    return false;
  };

  #draw(): void {
    const projection = this.#projection;
    const area = areaOf(projection);
    const [outline, gesture] = [this.#outline, this.#gesture];
    this.#queued = false;
    if (!outline || !gesture) return;
    outline.element.hidden = !area;
    if (!area) return;
    const stands = this.#selections.some(({ stands }) => stands);
    // What is far outside the plot is drawn at a distance that SVG can hold.
    const kept = ((stands && this.#scaled) || []).map(
      (point) =>
        (
          projection!.placeOf(...(transform([...point, 0], projection!.toClip).slice(0, 2) as Point)) ?? [
            0, 0,
          ]
        ).map((part) => Math.min(1e6, Math.max(-1e6, part))) as Point,
    );
    const [left, , right] = kept.length ? boxAround(kept) : [];
    const range =
      this.type === 'x' && kept.length ? cornersOf([left, area[1] - 1, right, area[3] + 1]) : kept;
    outline.draw(
      area,
      gesture.path ? this.#outlineOf(gesture.path, area) : range,
      gesture.cursorIn(area),
      this.label,
    );
  }
}
