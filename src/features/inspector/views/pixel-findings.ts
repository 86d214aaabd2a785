// What the Pixel view has found, as tables.
import { h, type ComponentChild } from 'preact';
import type { Draw } from '../../export/trace/objects.js';
import type { Corner } from '../gpu/corners.js';
import type { Fragment } from '../gpu/fragments.js';
import type { Varying } from '../gpu/probe.js';
import type { Session } from '../session.js';
import { count, note, number, numbers, section, swatch, table, tagLink } from '../ui/parts.js';

export interface Findings {
  draw: Draw;
  fragment: Fragment;
  varyings: Varying[];
  /** Of the varyings, as the Code view has them. */
  names: string[];
  corners: Corner[];
}

const authorOf = (session: Session, { origin }: Draw): ComponentChild =>
  origin ? tagLink(session, origin.element) : 'The library';

/** A value, with a patch if it is a colour. */
export const valueCell = (name: string, values: readonly number[]): ComponentChild => [
  numbers(values),
  /colou?r|tint|ink/i.test(name) && values.length > 2 && swatch(values),
];

/** The draws that reach the pixel, and the colour that it ends with, from 0 to 255. */
export function renderHistory(
  session: Session,
  hits: { draw: Draw; color: number[] }[],
  shown: Draw | undefined,
  final: number[],
): ComponentChild {
  const rows = hits.map(({ draw, color }) => [authorOf(session, draw), swatch(color)]);
  const result = [final.join(' '), swatch(final.map((part) => part / 255))];
  return [
    h('p', null, 'Final colour ', h('code', null, result)),
    hits.length > 1 &&
      table(
        'Draws at this pixel',
        ['Drawn here, in order', 'Colour'],
        rows,
        (row) => hits[row].draw === shown,
      ),
  ];
}

export function renderFragment(
  session: Session,
  { draw, fragment, varyings, names, corners }: Findings,
): ComponentChild {
  const { primitives, primitive, instance } = fragment;
  const { kind } = primitives;
  const place = [
    `, ${kind} ${count(primitive)}`,
    primitives.instances > 1 && ` of instance ${count(instance)}`,
  ];
  const inputs = [
    ['gl_FragCoord', numbers(fragment.fragCoord)],
    ...names.map((name, index) => [
      [name, varyings[index].flat && ' (flat)'],
      valueCell(name, fragment.varyings[index]),
    ]),
    ['Output colour', valueCell('color', fragment.color)],
  ];
  const rows = corners.map(({ vertex, weight, position, varyings: values }) => [
    count(vertex),
    number(weight),
    ...values.map((each, index) => valueCell(names[index], each)),
    numbers(position),
  ]);
  const hasPerspective = corners.some(
    ({ position }) => Math.abs(position[3] / corners[0].position[3] - 1) > 1e-6,
  );
  const explanation = [
    corners.length > 1
      ? 'Each varying is the sum of its values at the corners, each times its weight.'
      : 'A point has one vertex, so its varyings are the same all over it.',
    hasPerspective && ' The corners differ in w, so the weights are corrected for perspective.',
  ];
  return h(
    'div',
    null,
    h(
      'section',
      null,
      h('div', { role: 'heading', 'aria-level': 3, 'aria-live': 'polite' }, authorOf(session, draw), place),
      table('The fragment', ['In the fragment shader', 'Value'], inputs),
    ),
    rows.length > 0 &&
      section(
        'From the vertex shader',
        table('The corners', ['Vertex', 'Weight', ...names, 'gl_Position'], rows),
        note(explanation),
      ),
  );
}
