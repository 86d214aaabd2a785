// The axes of a 2D chart. Lengths are in CSS pixels, and places are from the top left of the picture.
import type { Rectangle } from '../../core/scene/render-pass.js';
import type { AxisDrawing, ChartState } from './chart.js';
import type { GlAxis } from './gl-axis.js';
import { anchor, fitTicks, type PlacedTick } from './marks.js';
import { GRID_OPACITY, LINE_OPACITY, TICK_LENGTH, type Rule } from './rules.js';

/** In the order of a rectangle's edges. */
const SIDES = { left: 0, y: 0, bottom: 1, x: 1, right: 2, top: 3, z: -1 };
const [LEFT, BOTTOM, RIGHT, TOP] = [0, 1, 2, 3];

// These are in ems.
/** From the plot to the values. */
const GAP = 0.7;
/** The room on a side that has no axis, into which the last value of another may reach. */
const SPARE = [1.5, 0.7, 1.5, 0.7];
/** The usual distance between ticks, along x and y. */
const SPACING = [7, 4.5];
/** The plot's edge stays still during a pan or zoom, until the values are this much narrower than their room. */
const SLACK = 2;

/** 0 for x and 1 for y. */
const measured = (side: number): number => 1 - (side % 2);

/** The ticks between two values that lie at two places along a side, with their labels set off from `edge`. */
function ticksAlong(
  chart: ChartState,
  axis: GlAxis,
  values: number[],
  ends: number[],
  edge = 0,
): PlacedTick[] {
  const side = SIDES[axis.side];
  const index = measured(side);
  const scale = chart.scales.axes[index];
  const [font] = axis.fonts;
  const [from, to] = values.map((value) => scale.forward(value));
  const length = Math.abs(ends[1] - ends[0]);
  // Rounding must not lose a tick that is right at an end.
  const slack = Math.abs(to - from) / length / 4;
  const range = [Math.min(from, to) - slack, Math.max(from, to) + slack].map((end) => scale.invert(end));
  const measure = chart.measure(axis, index, range);
  const count = measure.categories ? length / font.line : Math.max(3, length / font.em / SPACING[index]);
  const off = edge + (side === LEFT || side === TOP ? -GAP : GAP) * font.em;
  return fitTicks(measure, count, font, (tick) => {
    const at = ends[0] + ((ends[1] - ends[0]) * (scale.forward(tick.value) - from)) / (to - from);
    tick.at = index ? [edge, at] : [at, edge];
    if (!index) return anchor(tick, [at, off], 0.5, +(side === TOP));
    anchor(tick, [off, at], +(side === LEFT), 0.5);
    // A date's second line must not reach the values under the plot.
    tick.y = Math.min(tick.y, ends[0] + font.line / 2 - tick.height);
  });
}

/** The height of the row of labels that the upright axes have above the plot. */
const labelRow = (axes: GlAxis[]): number =>
  Math.max(
    0,
    ...axes.map(({ side, label, fonts }) => (label && measured(SIDES[side]) ? fonts[1].line + 2 : 0)),
  );

/** The room that axes need on each side of a plot with these bounds, below the legends. */
export function marginsFor(chart: ChartState, bounds: Rectangle): Rectangle {
  const { axes, size } = chart;
  const em = Math.max(0, ...axes.map(({ fonts }) => fonts[0].em));
  const margins = SPARE.map((spare) => spare * em) as Rectangle;
  for (const axis of axes) {
    const side = SIDES[axis.side];
    const [font, labelFont] = axis.fonts;
    if (measured(side)) continue;
    const lines = chart.measure(axis, 0, [0, 1]).dates ? 2 : 1;
    margins[side] = GAP * font.em + lines * font.line + (axis.label ? labelFont.line + 2 : 0);
  }
  margins[TOP] += chart.top + labelRow(axes);
  for (const axis of axes) {
    const side = SIDES[axis.side];
    const [font] = axis.fonts;
    if (!measured(side)) continue;
    const ticks = ticksAlong(chart, axis, [bounds[1], bounds[3]], [size[1] - margins[BOTTOM], margins[TOP]]);
    const widest = Math.max(font.em, ...ticks.map(({ width }) => width));
    if (widest > axis.room || widest < axis.room - SLACK * font.em) axis.room = widest + font.em / 2;
    margins[side] = axis.room + GAP * font.em;
  }
  return margins;
}

export function drawFlatAxis(chart: ChartState, axis: GlAxis): AxisDrawing {
  const { scales, size, matrix, top } = chart;
  const side = SIDES[axis.side];
  const index = measured(side);
  const edges = scales.area.map((share, at) => (at % 2 ? 1 - share : share) * size[at % 2]);
  const ends = [edges[index], edges[index + 2]];
  const values = [index, index + 2].map((at) =>
    scales.axes[index].invert((2 * scales.area[at] - 1 - matrix[12 + index]) / matrix[5 * index]),
  );
  const ticks = ticksAlong(chart, axis, values, ends, edges[side]);
  const outwards = side === LEFT || side === TOP ? -1 : 1;
  const point = (along: number, across: number): number[] => (index ? [across, along] : [along, across]);
  const line = edges[side] + outwards / 2;
  const rules: Rule[] = [[point(ends[0], line), point(ends[1], line), LINE_OPACITY]];
  for (const { at } of ticks) {
    const [inner, outer] = [1, TICK_LENGTH].map((out) => point(at[index], edges[side] + outwards * out));
    rules.push([inner, outer, LINE_OPACITY]);
    if (axis.grid) rules.push([at, point(at[index], edges[side ^ 2]), GRID_OPACITY]);
  }
  const label = axis.label ? axis.fonts[1].mark(axis.label, 'label') : undefined;
  // An upright axis has its label above it, where it needs no turning of the head and takes no width.
  if (label && index) anchor(label, [side === RIGHT ? size[0] : 0, top], +(side === RIGHT), 0);
  else if (label) {
    const y = side === BOTTOM ? size[1] : top + labelRow(chart.axes);
    anchor(label, [(ends[0] + ends[1]) / 2, y], 0.5, +(side === BOTTOM));
  }
  return { rules, ticks, label };
}
