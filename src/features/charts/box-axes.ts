// The axes of a 3D chart, on the box from -1 to 1 that its data is fitted to.
import { transform } from '../../core/dom/scene/projection.js';
import type { Vec3 } from '../../core/scene/types.js';
import type { AxisDrawing, ChartState } from './chart.js';
import type { GlAxis } from './gl-axis.js';
import { anchor, fitTicks, type Mark } from './marks.js';
import { GRID_OPACITY, LINE_OPACITY, TICK_LENGTH, type Rule } from './rules.js';

/** The usual distance between ticks, in ems. An axis that looks much shorter than this has none. */
const SPACING = 3;
/** The cosine of the most that an axis may lean and still count as upright. */
const UPRIGHT = 0.95;

/** An axis runs along an edge of the box's outline, and its grid lies on the two far walls that meet there. */
export function drawBoxAxis(chart: ChartState, axis: GlAxis): AxisDrawing {
  const { scales, size, matrix, eye } = chart;
  const index = 'xyz'.indexOf(axis.side);
  const scale = scales.axes[index];
  const [font, labelFont] = axis.fonts;
  /** NaN for a point that is behind the camera. */
  const placeOf = (along: number, across: number[]): number[] => {
    const parts = [along, ...across];
    const [x, y, z] = transform(parts.map((_, at) => parts[(at + 3 - index) % 3]) as Vec3, matrix);
    return Math.abs(z) > 1 ? [NaN, NaN] : [((1 + x) * size[0]) / 2, ((1 - y) * size[1]) / 2];
  };
  const far = [1, 2].map((step) => (eye[(index + step) % 3] > 0 ? -1 : 1));
  const edges = [
    [far[0], -far[1]],
    [-far[0], far[1]],
  ];
  // The left edge of the two if they stand upright in the picture, and otherwise the lower.
  const [[x0, y0], [x1, y1]] = edges.map((each) => placeOf(0, each));
  if (Math.abs(x1 - x0) > 3 * Math.abs(y1 - y0) ? x1 < x0 : y1 > y0) edges.reverse();
  const [edge, other] = edges;
  const [from, middle, to] = [-1, 0, 1].map((along) => placeOf(along, edge));
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (!(length > (SPACING * font.em) / 2)) return { rules: [], ticks: [] };

  const centre = placeOf(0, [0, 0]);
  const normal = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
  const sign = normal[0] * (middle[0] - centre[0]) + normal[1] * (middle[1] - centre[1]) < 0 ? -1 : 1;
  const outwards = (place: number[], by: number): number[] =>
    place.map((part, at) => part + sign * normal[at] * by);
  /** How far a mark reaches from its middle, at right angles to the axis. */
  const reachOf = ({ width, height }: Mark): number =>
    (Math.abs(normal[0]) * width + Math.abs(normal[1]) * height) / 2;
  const setOff = (mark: Mark, place: number[], by: number): Mark =>
    anchor(mark, outwards(place, TICK_LENGTH + 2 + by + reachOf(mark)), 0.5, 0.5);
  const isInPicture = (place: number[]): boolean => place.every((part, at) => part >= 0 && part <= size[at]);

  const measure = chart.measure(axis, index, [scale.invert(-1.001), scale.invert(1.001)]);
  const ticks = fitTicks(measure, Math.max(4, length / font.em / SPACING), font, (tick) =>
    setOff(tick, (tick.at = placeOf(scale.forward(tick.value), edge)), 0),
  );
  const rules: Rule[] = [[from, to, LINE_OPACITY]];
  for (const { at } of ticks) rules.push([at, outwards(at, TICK_LENGTH), LINE_OPACITY]);
  for (const along of axis.grid ? [-1, 1, ...ticks.map(({ value }) => scale.forward(value))] : []) {
    const [start, corner, end] = [edge, far, other].map((across) => placeOf(along, across));
    rules.push([start, corner, GRID_OPACITY], [corner, end, GRID_OPACITY]);
  }
  const label = axis.label && isInPicture(middle) ? labelFont.mark(axis.label, 'label') : undefined;
  if (label && Math.abs(normal[0]) > UPRIGHT) {
    // As in 2D, it is above the axis, where it takes no width.
    const [x, y] = outwards(from[1] < to[1] ? from : to, TICK_LENGTH);
    anchor(label, [x, y - font.line * 0.7], +(sign * normal[0] < 0), 1);
  } else if (label) setOff(label, middle, 2 * Math.max(0, ...ticks.map(reachOf)) + 4);
  return {
    rules: rules.filter(([start, end]) => !isNaN(start[0] + end[0])),
    ticks: ticks.filter(({ at }) => isInPicture(at)),
    label,
  };
}
