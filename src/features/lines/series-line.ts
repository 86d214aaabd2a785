import type { Geometry } from '../../core/scene/geometry.js';
import type { DrawContext } from '../../core/scene/shader-chunk.js';
import { boundsOfSeries, type Series } from '../shapes/series.js';
import { Decimator, type Columns } from './decimator.js';
import { Polyline, strokeGeometry, type Ink } from './polyline.js';
import { range, type Run } from './run.js';
import type { StrokeStyle } from './stroke-style.js';

export interface LineDescription {
  series: readonly Series[];
  /** The slots that they are numbered from. */
  rows: { first: number; length: number };
  closed: boolean;
  /** The vertices of its one series to visit, if not all in turn. */
  route?: ArrayLike<number>;
  ink?: Ink;
  /** What `ink` reads. While these stay the same, so does the ink of the vertices that it has. */
  inkKey?: readonly unknown[];
  /** Whether its width varies. */
  tapers?: boolean;
}

/** Shorter series gain too little to be worth an upload whenever the view moves. */
const MIN_DECIMATED = 4096;
/** A line thinner than a pixel is drawn faint, so it takes several strokes to fill one. */
const THIN_COLUMNS_PER_PIXEL = 8;
/** The room left in a line that has been appended to, as a share of it. */
const SLACK = 0.25;

const same = (a: readonly unknown[] = [], b: readonly unknown[] = []): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

/** How a draw shows a series, unless it turns or slants it, or has perspective. */
function columnsOf(draw: DrawContext, lineWidth: number): Columns | undefined {
  const { view, node, width, pass } = draw;
  const [m, world] = [view.viewProjection, node.world];
  if ([m, world].some((matrix) => [1, 3, 4, 7, 8, 9].some((at) => matrix[at]) || matrix[15] !== 1)) return;
  const [across, up] = pass.scales?.axes ?? [];
  const scaled = (x: number): number =>
    across ? across.forward(world[0] * x + world[12]) : world[0] * x + world[12];
  const perPixel = lineWidth < 1 ? THIN_COLUMNS_PER_PIXEL : 1;
  const margin = perPixel * (lineWidth + 2);
  const logs = [across?.log, up?.log];
  const isLog = logs.includes(true);
  return {
    at: (x) => ((m[0] * scaled(x) + m[12] + 1) * perPixel * width) / 2,
    from: -margin,
    to: perPixel * width + margin,
    shows: isLog
      ? (x, y) => !(logs[0] && world[0] * x + world[12] <= 0) && !(logs[1] && world[5] * y + world[13] <= 0)
      : undefined,
    key: isLog ? [logs, world].join() : '',
  };
}

/** Keeps a polyline up to date with some series, and gives it only the vertices that the view can show. */
export class SeriesLine {
  readonly #polyline: Polyline;
  readonly #style: StrokeStyle;
  readonly #decimators = new WeakMap<Series, Decimator>();
  #line!: LineDescription;
  #geometry!: Geometry;
  /** What the polyline holds: all of these series, up to these ends, or else the vertices for a view. */
  #whole: { line: LineDescription; firsts: number[]; ends: number[] } | undefined;
  #view = '';

  constructor(style: StrokeStyle) {
    this.#style = style;
    this.#polyline = new Polyline(style);
    this.#polyline.beforeDraw = (draw) => this.#prepare(draw);
  }

  get chunk(): Polyline['chunk'] {
    return this.#polyline.chunk;
  }

  /** Returns the geometry that draws it, whose count is filled in as it is drawn. */
  set(line: LineDescription): Geometry {
    [this.#line, this.#view] = [line, ''];
    const bounds = line.route ? this.#hold(0).bounds : boundsOfSeries(line.series);
    return (this.#geometry = strokeGeometry(bounds ? 1 : 0, bounds));
  }

  #prepare(draw: DrawContext): void {
    if (!this.#decimate(draw)) this.#update();
    this.#polyline.rows = this.#line.rows;
    // With none, the shape would be taken for empty when the scene is next listed.
    this.#geometry.count = 6 * Math.max(1, this.#polyline.segments);
  }

  /** Returns whether it could. */
  #decimate(draw: DrawContext): boolean {
    const { series, closed, route, ink, tapers } = this.#line;
    const { dash, join, width } = this.#style;
    const count = series.reduce((sum, { first, end }) => sum + end - first, 0);
    // Dashes follow the whole length, and a miter's point follows the very next vertex.
    if (count < MIN_DECIMATED * series.length || closed || route || tapers || dash.length || join === 'miter')
      return false;
    const lineWidth = width * draw.graph.pixelRatio;
    const columns = !draw.node.overrides?.vertex && columnsOf(draw, lineWidth);
    if (!columns || series.some((each) => each.size < 2 || !isFlat(each))) return false;
    const view = [
      draw.view.viewProjection,
      draw.node.world,
      draw.width,
      lineWidth,
      columns.key,
      columns.at(2),
    ].join();
    if (view === this.#view) return true;
    const decimators = series.map(
      (each) => this.#decimators.get(each) ?? this.#decimators.set(each, new Decimator(each)).get(each)!,
    );
    if (!decimators.every((decimator) => decimator.update(columns))) return false;
    const runs = decimators.map((decimator) => decimator.run(columns));
    this.#polyline.set(runs, series[0].size, ink);
    [this.#whole, this.#view] = [undefined, view];
    return true;
  }

  /** Has the polyline hold all the vertices. */
  #update(): void {
    const line = this.#line;
    const whole = this.#whole;
    const { series, closed } = line;
    if (whole?.line === line) return;
    if (!whole || !same(whole.line.series, series) || !same(whole.line.inkKey, line.inkKey))
      return void this.#hold(0);
    const extended =
      closed === whole.line.closed &&
      series.every(
        (each, i) =>
          (each.first === whole.firsts[i] && each.end === whole.ends[i]) ||
          (!closed && this.#polyline.extend(i, runOf(each), each.first, whole.ends[i], each.end)),
      );
    if (extended) this.#note();
    else this.#hold(SLACK);
  }

  #hold(slack: number): Geometry {
    const { series, closed, route, ink } = this.#line;
    const runs = series.map((each) => ({
      ...runOf(each),
      closed,
      route: route ?? range(each.first, each.end),
    }));
    this.#note();
    return this.#polyline.set(runs, series[0]?.size ?? 2, ink, slack);
  }

  #note(): void {
    const line = this.#line;
    const { series } = line;
    this.#whole = { line, firsts: series.map(({ first }) => first), ends: series.map(({ end }) => end) };
    this.#view = '';
  }
}

const runOf = ({ points, slots }: Series): Run => ({ points, slots, firstSlot: 0 });

/** Whether all its vertices are equally deep. */
function isFlat(series: Series): boolean {
  const [near, far] = series.extent(2);
  return !(near < far);
}
